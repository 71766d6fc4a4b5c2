import json
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError

from core.errors import NeedsConfirmation, Refusal
from leagues.models import League, Match, Player
from leagues.presenters.activity import describe
from leagues.services.deletion import erase_league
from leagues.services.leagues import add_discipline, update_discipline
from leagues.services.matches import correct_match
from tests.support.cup import Cup
from tournaments.formats.registry import parse_format
from tournaments.formats.result_cards import Entry
from tournaments.models import Entrant, Fixture, Tournament
from tournaments.services.fixtures import record_result
from tournaments.services.organising import delete_tournament, reset_tournament, update_tournament


@pytest.fixture
def elo(command):
    def read():
        rows = json.loads(command("leaderboard", "club", "--system", "elo", "--all", "--json"))
        return {row["name"]: row["rating"] for row in rows if row["matches"]}

    return read


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", ""),
        ("weight", 0),
        ("weight", float("nan")),
        ("cap", 1),
        ("team_size", 10**30),
        ("courts", ["A", "a"]),
        ("description", "\0"),
        ("starts_at", datetime(9999, 1, 1, tzinfo=UTC)),
    ],
)
def test_a_bad_setting_is_refused_by_field(planned, field, value):
    with pytest.raises(Refusal) as refused:
        update_tournament(planned(2).tournament, **{field: value})
    assert refused.value.field == field


def test_a_tournaments_weight_scales_its_matches_in_elo(cup, elo):
    event = cup(2, settings={"weight": 2}).finish()
    assert elo() == {"Ana": 1532, "Ben": 1468}
    update_tournament(event.tournament, weight=0.5)
    assert elo() == {"Ana": 1508, "Ben": 1492}
    update_tournament(event.tournament, is_rated=False)
    assert elo() == {}


def test_points_and_series_change_in_play_and_keep_every_result(cup):
    event = cup(3, "round_robin")
    event.enter("Ana", "Ben", scores=[11, 11])
    rules = parse_format("round_robin", {"scoring": "football", "best_of": 3})
    update_tournament(event.tournament, stages=[rules])
    assert [row.points for row in event.loaded.state.places] == [1, 1, 0]
    assert (event.fixture("Ana", "Ben").best_of, event.fixture("Ana", "Cy").best_of) == (1, 3)


def test_a_playoff_is_added_after_the_groups_have_been_played(cup):
    event = cup(4, "round_robin").finish()
    stages = [*event.loaded.options, parse_format("single_elimination")]
    update_tournament(event.tournament, stages=stages)
    assert event.ready == [("Ana", "Ben")]
    event.check()


def test_another_format_asks_before_it_undoes_results(cup):
    event = cup(4).finish()
    with pytest.raises(NeedsConfirmation):
        update_tournament(event.tournament, stages=[parse_format("swiss")])
    update_tournament(event.tournament, stages=[parse_format("swiss")], confirmed=True)
    assert len(event.ready) == 2
    event.check()


def test_a_reset_keeps_the_entrants_and_voids_the_matches(cup, elo):
    event = cup(4).finish()
    with pytest.raises(NeedsConfirmation, match="3 results"):
        reset_tournament(event.tournament)
    reset_tournament(event.tournament, confirmed=True)
    assert (elo(), Match.objects.count()) == ({}, 3)
    assert event.start().start().ready == [("Ana", "Dee"), ("Ben", "Cy")]


@pytest.mark.parametrize(("keep_matches", "standing"), [(True, 3), (False, 0)])
def test_a_deleted_tournament_keeps_its_matches_or_voids_them(cup, keep_matches, standing):
    delete_tournament(cup(4).finish().tournament, keep_matches=keep_matches, confirmed=True)
    assert (Tournament.objects.count(), Match.objects.standing().count()) == (0, standing)


def test_the_audit_log_names_the_tournament_and_the_players(cup, league):
    cup(4).enter("Ana", "Dee", winner=1, outcome="walkover")
    [latest] = describe(league, league.activity.all()[:1])
    assert latest.entry.code == "result.walkover"
    told = {change.label: change.after for change in latest.changes}
    assert (told["Tournament"], told["Players"]) == ("Cup", "Dee")


def test_a_league_is_erased_with_its_tournaments(cup, planned, league):
    cup(8, "round_robin", "double_elimination", groups=2).play_ready()
    planned(3)
    erase_league(league)
    for model in (League, Tournament, Entrant, Fixture, Match, Player):
        assert not model.objects.exists()


def test_a_simulated_discipline_takes_no_result_by_hand(league, play, command, tmp_path):
    arena = add_discipline(league, "Arena", is_simulated=True)
    event = Cup.planned(arena, 2, settings={"simulated": True}).start()
    match = record_result(event.fixture("Ana", "Ben"), Entry(winner=0), simulated=True).match
    for by_hand in (
        lambda: play("Ana", "Ben", discipline=arena),
        lambda: event.beat("Ben", "Ana"),
        lambda: correct_match(match, match.as_result(), discipline=league.disciplines.first()),
        lambda: correct_match(play("Ana", "Ben"), match.as_result(), discipline=arena),
        lambda: Cup.planned(arena, 2),
    ):
        with pytest.raises(Refusal, match="simulated matches only"):
            by_hand()
    (sheet := tmp_path / "results.csv").write_text("date,winner,loser\n2024-01-01,Ana,Ben\n")
    with pytest.raises(CommandError, match="simulated matches only"):
        command("import_results", "club", sheet, "--discipline", "arena")


def test_tie_breaks_follow_a_discipline_that_changed_before_the_start(planned, discipline):
    event = planned(3, "round_robin")
    update_discipline(discipline, None, name="Golf", lowest_wins=True)
    assert event.start().loaded.options[0].scoring.lowest_wins
