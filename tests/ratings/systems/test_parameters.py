from pathlib import Path

import pytest

from core.errors import Refusal
from ratings.systems import SYSTEMS, Elo


def test_values_may_be_text():
    assert Elo().changed({"k": " 24.5 "}) == Elo(k=24.5)


@pytest.mark.parametrize("value", ["nan", "inf", "", "fast", None, [], -1, 0, 1e300, 10**400])
def test_a_bad_value_is_refused_by_name(value):
    with pytest.raises(Refusal, match=r"elo\.k must be a number from 0\.001 to 10,000") as refusal:
        Elo().changed({"k": value})
    assert refusal.value.field == "elo.k"


def test_a_count_must_be_whole():
    with pytest.raises(Refusal, match="whole number"):
        Elo(newcomer_matches=2.5)


def test_an_unknown_name_is_refused_with_the_choices():
    with pytest.raises(Refusal, match=r"no setting elo\.speed\.\s+Choose from: k, initial"):
        Elo().changed({"speed": 1})


@pytest.mark.parametrize("kind", SYSTEMS.values())
def test_stored_values_give_the_same_system(kind):
    assert kind().changed(kind().values()) == kind()


@pytest.mark.parametrize("kind", SYSTEMS.values())
def test_the_manual_lists_every_parameter(kind):
    manual = (Path(__file__).parents[3] / "docs" / "ratings.md").read_text(encoding="utf-8")
    assert [name for name in kind().values() if f"`{kind.key}.{name}`" not in manual] == []
