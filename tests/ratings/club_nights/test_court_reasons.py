"""A court keeps its reason as codes, and is worded when it is shown."""

import json
import re
from importlib import import_module

import pytest
from numpy.random import default_rng

from ratings.club_nights.services.running import RoundRequest, draw_round
from ratings.models import NightCourt
from tests.support.migrations import rerun
from tests.support.pseudo_locale import pseudo_locale
from tests.support.random_leagues import arrive, document_of

MIGRATION = "0008_code_court_reasons"
RELEASED = import_module(f"ratings.migrations.{MIGRATION}").SENTENCES


@pytest.fixture
def court(discipline):
    request = RoundRequest(0, ["Ana", "Ben"], "Singles", 1)
    return draw_round(discipline, request, default_rng(0))[0]


def stored(court):
    return NightCourt.objects.values_list("closeness", "novelty", "reason").get(pk=court.pk)


def archived_court(document):
    return document["club_nights"][0]["rounds"][0]["courts"][0]


def test_a_drawn_court_stores_codes_and_shows_words(court, client):
    assert stored(court) == ("unsure", "first_meeting", "")
    assert "Too early to call, first meeting tonight" in client.get("/l/club/play/night/").text


def test_every_released_sentence_becomes_codes_that_read_the_same(court):
    courts = NightCourt.objects.bulk_create(
        NightCourt(night=court.night, round=2, number=number, reason=sentence)
        for number, sentence in enumerate(RELEASED.values(), start=1)
    )
    rerun("ratings", MIGRATION, "to_codes")
    assert list(map(stored, courts)) == [(*codes, "") for codes in RELEASED]
    assert [each.reason_text for each in NightCourt.objects.filter(round=2)] == list(
        RELEASED.values()
    )


def test_a_sentence_that_fits_no_code_is_kept(court, client):
    NightCourt.objects.update(closeness="", novelty="", reason="A grudge match")
    rerun("ratings", MIGRATION, "to_codes")
    assert stored(court) == ("", "", "A grudge match")
    assert "A grudge match" in client.get("/l/club/play/night/").text


@pytest.mark.parametrize(
    ("reason", "fields"),
    [
        ("Close match, a rematch", ("close", "rematch", "")),
        ("A grudge match", ("", "", "A grudge match")),
    ],
)
def test_an_archive_holds_the_reason_in_english(court, league, reason, fields):
    document = document_of(league)
    assert archived_court(document)["reason"] == "Too early to call, first meeting tonight"
    archived_court(document)["reason"] = reason
    copy = arrive(json.dumps(document).encode())
    assert stored(NightCourt.objects.get(night__discipline__league=copy)) == fields
    assert archived_court(document_of(copy))["reason"] == reason


def test_a_reason_follows_its_reader_but_not_into_an_archive(court, league):
    with pseudo_locale():
        assert not re.search("[A-Za-z]", court.reason_text)
        archived = archived_court(document_of(league))
    assert archived["reason"] == court.reason_text == "Too early to call, first meeting tonight"
