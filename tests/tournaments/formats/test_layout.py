import json

import pytest

from core.errors import Refusal
from tests.tournaments.formats.driver import Event
from tournaments.formats.changes import with_latecomers
from tournaments.formats.layout import lay_out, preview
from tournaments.formats.registry import FORMATS, parse_format


@pytest.mark.parametrize(
    ("field", "format_name", "options", "rounds", "matches", "byes"),
    [
        (17, "single_elimination", {}, 5, 16, 15),
        (8, "single_elimination", {"third_place": True}, 3, 8, 0),
        (2, "double_elimination", {}, 2, 2, 0),
        (8, "double_elimination", {}, 6, 14, 0),
        (13, "double_elimination", {}, 8, 24, 3),
        (5, "round_robin", {"meetings": 2}, 10, 20, 0),
        (13, "round_robin", {"groups": 4}, 3, 15, 0),
        (9, "swiss", {}, 4, 16, 4),
        (16, "heats", {}, 3, 7, 0),
        (10, "heats", {"rounds": 3}, 3, 9, 0),
    ],
)
def test_preview_counts_rounds_and_matches(field, format_name, options, rounds, matches, byes):
    [stage] = preview([parse_format(format_name, options)], field)
    assert (stage.rounds, stage.matches, stage.byes) == (rounds, matches, byes)
    assert len(Event(field, format_name, **options).finish().played()) == matches


@pytest.mark.parametrize(
    ("field", "format_name", "options", "at_fault"),
    [
        (8, "ladder", {}, "format"),
        (1, "swiss", {}, "entrants"),
        (4097, "swiss", {}, "entrants"),
        (8, "swiss", {"third_place": True}, "options"),
        (8, "swiss", {"rounds": 0}, "rounds"),
        (8, "swiss", {"rounds": True}, "rounds"),
        (8, "swiss", {"rounds": "3"}, "rounds"),
        (8, "swiss", {"scoring": "darts"}, "scoring"),
        (8, "single_elimination", {"third_place": "yes"}, "third_place"),
        (8, "single_elimination", {"best_of": 2}, "best_of"),
        (8, "single_elimination", {"best_of_rounds": {"last": 3}}, "best_of_rounds"),
        (129, "round_robin", {}, "groups"),
        (5, "round_robin", {"groups": 3}, "groups"),
        (4096, "round_robin", {"groups": 32}, "options"),
        (8, "heats", {"through": 4}, "through"),
        (8, "heats", {"place_points": [1, 2]}, "place_points"),
        (8, "heats", {"place_points": [float("nan")]}, "place_points"),
    ],
)
def test_impossible_structure_is_refused_by_field(field, format_name, options, at_fault):
    with pytest.raises(Refusal) as refused:
        preview([parse_format(format_name, options)], field)
    assert refused.value.field == at_fault


@pytest.mark.parametrize("format_name", FORMATS)
def test_options_survive_storage(format_name):
    options = parse_format(format_name)
    assert parse_format(format_name, json.loads(json.dumps(options.as_json()))) == options


def test_series_length_can_differ_by_round():
    lengths = {"1": 1, "semi_final": 5, "final": 7}
    event = Event(16, "single_elimination", best_of=3, best_of_rounds=lengths)
    assert {slot.title: slot.best_of for slot in event.facts.stages[0].slots} == {
        "Round 1": 1,
        "Quarter-finals": 3,
        "Semi-finals": 5,
        "Final": 7,
    }


def test_late_entries_cannot_take_a_stage_past_its_limit():
    facts = lay_out([parse_format("round_robin", {"groups": 2, "meetings": 2})], range(1, 5))
    with pytest.raises(Refusal, match="at most 16,384"):
        with_latecomers(facts, range(5, 257))


def test_a_misspelt_part_of_scoring_is_refused_and_not_ignored():
    with pytest.raises(Refusal, match="no 'wins'"):
        parse_format("swiss", {"scoring": {"wins": 3}})
