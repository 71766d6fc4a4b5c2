import json
import threading
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection

from core.errors import Conflict, NeedsConfirmation, Refusal
from leagues.models import Match, Player
from leagues.presenters.activity import describe
from leagues.rules.results import Result, Side
from leagues.services.leagues import add_discipline
from leagues.services.matches import correct_match, restore_match, void_match
from tournaments.formats.result_cards import Entry
from tournaments.services.fixtures import clear_result, record_result
from tournaments.services.rounds import pair_next_round, unpublish_round


def scored(**scores):
    return Result(tuple(Side.of(name, score=score) for name, score in scores.items()))


def test_a_new_score_with_the_same_winner_undoes_nothing(cup):
    event = cup(4).finish()
    before = event.fixture("Ana", "Dee").match_id
    assert event.enter("Ana", "Dee", scores=[11, 9]).match_id == before
    assert Match.objects.standing().count() == 3
    event.check()


def test_a_result_reaches_its_match_by_player_and_not_by_name(cup, league):
    event = cup(2)
    entered = set(league.players.all())
    # As when another version of Unicode made the key, so that the name no longer leads to it.
    Player.objects.filter(name="Ana").update(key="ana, folded otherwise")
    for scores in ([2, 1], [3, 1]):
        match = event.enter("Ana", "Ben", scores=scores).match
        assert {part.player for part in match.participations.all()} == entered
    assert set(league.players.all()) == entered
    event.check()


def test_a_new_winner_is_previewed_and_reopens_only_what_depends_on_it(cup):
    event = cup(4).finish()
    with pytest.raises(NeedsConfirmation) as asked:
        event.beat("Dee", "Ana")
    assert asked.value.details == ["Final: Ana beat Ben"]
    assert event.places["Ana"] == 1

    event.beat("Dee", "Ana", confirmed=True)
    assert event.ready == [("Dee", "Ben")]
    assert event.pairs("finished") == [("Ana", "Dee"), ("Ben", "Cy")]
    assert str(Match.objects.get(is_void=True)) == "Ana v Ben"
    event.check()


def test_the_log_says_which_result_a_correction_voided(cup, league):
    cup(4).finish().beat("Dee", "Ana", confirmed=True)
    [voided] = describe(league, league.activity.filter(code="match.voided"))
    assert ("Result", "1. Ana · 2. Ben", "") in voided.changes


def test_a_corrected_group_reopens_only_the_playoff_matches_whose_sides_change(cup):
    event = cup(8, "round_robin", "single_elimination", groups=2).finish()
    assert event.table() == ["Ana", "Dee", "Eli", "Hal"]
    with pytest.raises(NeedsConfirmation) as asked:
        event.beat("Eli", "Dee")
    assert asked.value.details == ["Semi-finals: Ben beat Dee", "Final: Ana beat Ben"]
    event.beat("Eli", "Dee", confirmed=True)
    assert event.ready == [("Ben", "Eli")]
    assert ("Ana", "Cy") in event.pairs("finished")
    event.check()


def test_a_group_correction_that_moves_no_qualifier_undoes_nothing(cup):
    event = cup(8, "round_robin", "single_elimination", groups=2).finish()
    event.beat("Hal", "Eli")
    assert event.loaded.tournament.is_finished
    assert not Match.objects.filter(is_void=True).exists()


def test_published_swiss_pairings_stay_while_the_table_follows(cup):
    event = cup(4, "swiss", rounds=3)
    event.play_ready()
    pair_next_round(event.tournament, publish=True)
    published = event.ready
    event.beat("Cy", "Ana")
    assert event.ready == published
    assert set(event.table()[:2]) == {"Ben", "Cy"}


def test_ratings_follow_a_correction(cup, command):
    event = cup(4).finish()
    event.beat("Dee", "Ana", confirmed=True)
    assert "equal" in command("verify", "club")
    rows = json.loads(command("leaderboard", "club", "--system", "elo", "--all", "--json"))
    ratings = {row["name"]: row["rating"] for row in rows}
    assert ratings == {"Ben": 1516, "Dee": 1516, "Ana": 1484, "Cy": 1484}


def test_a_result_that_becomes_a_walkover_loses_its_match(cup):
    event = cup(4).finish()
    event.enter("Ana", "Dee", winner=0, outcome="walkover")
    assert Match.objects.standing().count() == 2
    event.check()


def test_a_button_pressed_twice_acts_once_and_a_stale_form_is_a_conflict(cup):
    fixture = cup(2).fixture("Ana", "Ben")
    record_result(fixture, Entry(scores=[2, 1]))
    record_result(fixture, Entry(scores=[2, 1]))
    with pytest.raises(Conflict, match="Ana beat Ben 2–1"):
        record_result(fixture, Entry(scores=[0, 2]))
    with pytest.raises(Conflict):
        clear_result(fixture)
    assert Match.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_people_entering_one_fixture_at_once_get_one_result_and_a_conflict(cup):
    event, outcomes, together = cup(4), [], threading.Barrier(2)

    def enter(fixture, scores):
        together.wait()
        try:
            outcomes.append(record_result(fixture, Entry(scores=scores)).state)
        except Conflict:
            outcomes.append("conflict")
        finally:
            connection.close()

    threads = [
        threading.Thread(target=enter, args=(event.fixture("Ana", "Dee"), scores))
        for scores in ([2, 0], [0, 2])
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(outcomes) == ["conflict", "finished"]
    event.check()


class TestFromTheMatch:
    def test_a_new_winner_goes_through_the_bracket(self, cup):
        event = cup(4).finish()
        match = event.fixture("Ana", "Dee").match
        with pytest.raises(NeedsConfirmation, match="Final: Ana beat Ben"):
            correct_match(match, scored(Dee=11, Ana=4))
        event.check()
        correct_match(match, scored(Dee=11, Ana=4), confirmed=True)
        assert event.fixture("Ana", "Dee").card.scores == (4, 11)
        assert event.ready == [("Dee", "Ben")]
        event.check()

    def test_game_scores_survive_a_new_time_and_a_void_that_is_taken_back(self, cup):
        event = cup(2, best_of=3)
        match = event.enter("Ana", "Ben", games=[[11, 5], [12, 10]]).match
        earlier = replace(match.as_result(), played_at=match.played_at - timedelta(hours=1))
        void_match(correct_match(match, earlier))
        assert event.ready == [("Ana", "Ben")]
        restore_match(match)
        assert event.fixture("Ana", "Ben").card.games == ((11, 5), (12, 10))
        event.check()

    def test_restoring_over_a_newer_result_asks_first(self, cup):
        event = cup(2)
        first = void_match(event.beat("Ana", "Ben").match)
        event.beat("Ben", "Ana")
        with pytest.raises(NeedsConfirmation, match="Ben beat Ana"):
            restore_match(first)
        restore_match(first, confirmed=True)
        assert event.places == {"Ana": 1, "Ben": 2}
        event.check()

    def test_a_match_between_those_who_no_longer_meet_cannot_be_restored(self, cup):
        event = cup(4).finish()
        event.beat("Dee", "Ana", confirmed=True)
        with pytest.raises(Refusal, match="not the sides"):
            restore_match(Match.objects.get(is_void=True))
        event.check()

    def test_a_match_of_a_round_that_is_a_draft_again_cannot_be_restored(self, cup):
        event = cup(4, "swiss")
        match = event.beat("Ana", "Cy").match
        unpublish_round(event.tournament, confirmed=True)
        with pytest.raises(Refusal, match="Publish it first"):
            restore_match(match)
        event.check()

    @pytest.mark.parametrize(
        ("result", "message"),
        [
            (scored(Ana=2, Zed=0), "not the sides"),
            (scored(Ana=2, Ben=1, Zed=0), "not the sides"),
            (scored(Ana=1, Ben=1), "cannot end level"),
            (scored(Ana=11, Ben=5), "best of 3"),
        ],
    )
    def test_a_result_that_its_fixture_rules_out_is_refused(self, cup, result, message):
        event = cup(2, best_of=3).finish()
        with pytest.raises(Refusal, match=message):
            correct_match(Match.objects.get(), result)
        event.check()

    def test_it_cannot_leave_its_tournaments_discipline(self, cup, league):
        match = cup(2).beat("Ana", "Ben").match
        with pytest.raises(Refusal, match="stays in its discipline"):
            correct_match(match, match.as_result(), discipline=add_discipline(league, "Darts"))

    def test_someone_taken_out_of_a_heat_did_not_start(self, cup):
        event = cup(4, "heats").finish()
        correct_match(Match.objects.get(), scored(Cy=9, Ben=5, Dee=1))
        assert event.places == {"Cy": 1, "Ben": 2, "Dee": 3, "Ana": 4}

    def test_the_match_page_links_to_the_tournament_and_previews_a_void(
        self, cup, scorer, signed_in
    ):
        event, client = cup(4).finish(), signed_in(scorer)
        page = event.fixture("Ana", "Dee").match.get_absolute_url()
        assert f'href="/tournaments/{event.tournament.pk}/"' in client.get(page).text
        asked = client.post(f"{page}void/")
        assert (asked.status_code, "Final: Ana beat Ben" in asked.text) == (409, True)
        client.post(f"{page}void/", {"confirm": "yes"})
        assert event.ready == [("Ana", "Dee")]
        event.check()
