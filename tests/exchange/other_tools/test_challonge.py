from datetime import timedelta

import pytest

from core.errors import Refusal
from tests.exchange.other_tools import files
from tests.exchange.other_tools.files import NOW, START, export, match, read
from tournaments.formats.elimination import SingleElimination
from tournaments.formats.play import play_out
from tournaments.formats.progress import FixtureState
from tournaments.formats.result_cards import Entry, Outcome, score
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.scoring import TieBreak


def places(imported, state=None):
    rows = (state or imported.state).places
    return [(row.place, imported.entrants[row.entrant - 1]) for row in rows]


def fixtures(imported, state, stage=0):
    return [
        [imported.entrants[entrant - 1] for entrant in progress.entrants]
        for _, progress in imported.state.stages[stage].fixtures
        if progress.state is state
    ]


def order_played(imported):
    return [
        "-".join(imported.entrants[entrant - 1] for entrant in card.entrants)
        for played in imported.in_order_played(NOW)
        for card in [imported.facts.stages[played.stage - 1].cards[played.slot]]
    ]


def first_side_wins(stage, slot, sides):
    return score(slot, sides, Entry(winner=0))


def records(file, kind):
    return [
        record[kind] for record in file["tournament"][f"{kind}{'es' if kind == 'match' else 's'}"]
    ]


def test_a_knockout_keeps_its_seeds_and_places():
    imported = read(files.knockout())
    assert (imported.name, imported.entrants) == ("Summer Cup", ["Ana", "Ben", "Cy", "Dee"])
    assert places(imported) == [(1, "Cy"), (2, "Ana"), (3, "Ben"), (3, "Dee")]
    assert imported.state.finished


@pytest.mark.parametrize("stamp", [None, START + timedelta(days=3), START + timedelta(minutes=1)])
def test_the_final_is_played_last_however_a_semi_final_is_stamped(stamp):
    file = files.knockout()
    records(file, "match")[1]["completed_at"] = stamp and stamp.isoformat()
    assert order_played(read(file))[-1] == "Ana-Cy"


def test_a_file_without_times_or_links_follows_its_rounds():
    file = files.double_elimination()
    expected = places(read(file))
    file["tournament"]["matches"] = [
        {
            name: value
            for name, value in record.items()
            if "prereq" not in name and "_at" not in name
        }
        for record in reversed(records(file, "match"))
    ]
    assert places(read(file)) == expected
    assert order_played(read(file))[-2:] == ["Ana-Ben", "Ben-Ana"]


def test_a_round_robin_is_played_by_its_clock_and_not_by_its_rounds():
    late = (START + timedelta(days=1)).isoformat()
    matches = [
        match(1, 1, "Ana", "Ben", "1-0", completed_at=late),
        match(2, 2, "Cy", "Ana", "2-2"),
        match(3, 3, "Ben", "Cy", "0-1"),
    ]
    settings = {"rr_pts_for_match_win": "3.0", "tie_breaks": ["points scored", "unheard of"]}
    imported = read(export("round robin", 3, matches, **settings))
    assert order_played(imported) == ["Cy-Ana", "Ben-Cy", "Ana-Ben"]
    assert [row.points for row in imported.state.places] == [3.5, 3.5, 0]
    assert imported.stages[0].options.scoring.tie_breaks == (TieBreak.SCORE_FOR,)


@pytest.mark.parametrize(
    ("typed", "outcome", "scores"),
    [
        ("0--1", Outcome.WALKOVER, None),
        ("0--99", Outcome.WALKOVER, None),
        ("-1--1", Outcome.WALKOVER, None),
        ("0-0", Outcome.PLAYED, None),
        ("", Outcome.PLAYED, None),
        ("2-2", Outcome.PLAYED, (2, 2)),
        ("1-3", Outcome.PLAYED, None),
        ("-3--7", Outcome.PLAYED, (-3, -7)),
        ("6-3, 4-6, 7-5", Outcome.PLAYED, (2, 1)),
    ],
)
def test_the_named_winner_counts_whatever_the_score(typed, outcome, scores):
    card = read(files.knockout(typed, "Ana")).facts.stages[0].cards[1]
    assert (card.winner, card.outcome, card.scores) == (1, outcome, scores)


def test_a_low_winning_score_is_kept_where_the_lowest_wins():
    imported = read(files.knockout("68-72", "Ana"), lowest_wins=True)
    assert imported.facts.stages[0].cards[1].scores == (68, 72)


def test_a_forfeit_is_a_walkover():
    file = files.knockout()
    records(file, "match")[1]["forfeited"] = True
    assert read(file).facts.stages[0].cards[1].outcome is Outcome.WALKOVER


@pytest.mark.parametrize("round_number", [0, 2])
def test_a_third_place_match_settles_third_place(round_number):
    file = files.knockout()
    file["tournament"]["matches"] += [match(4, round_number, "Dee", "Ben", "2-0", links="L1 L2")]
    assert places(read(file)) == [(1, "Cy"), (2, "Ana"), (3, "Dee"), (4, "Ben")]


def test_a_double_elimination_keeps_its_own_drop_downs_and_both_finals():
    imported = read(files.double_elimination())
    assert places(imported) == [(1, "Ben"), (2, "Ana"), (3, "Cy"), (4, "Dee"), (5, "Eli")]
    assert order_played(imported)[3:5] == ["Ben-Eli", "Dee-Ben"]
    titles = [slot.title for slot in imported.facts.stages[0].slots]
    assert titles[-3:] == ["Losers' final", "Grand final", "Second final"]


@pytest.mark.parametrize("played", range(9))
def test_a_double_elimination_goes_on_from_wherever_it_stood(played):
    file = files.double_elimination(played)
    imported = read(file)
    waiting = [record for record in records(file, "match") if record["state"] == "open"]
    assert len(fixtures(imported, FixtureState.READY)) == len(waiting)
    assert play_out(imported.facts, first_side_wins).finished


@pytest.mark.parametrize(("modifier", "finals"), [(None, 2), ("single match", 1)])
def test_a_second_final_is_there_if_it_may_be_needed(modifier, finals):
    file = files.double_elimination(7)
    file["tournament"]["matches"].pop()
    file["tournament"]["grand_finals_modifier"] = modifier
    assert len(read(file).facts.stages[0].slots) == 7 + finals


def test_where_the_final_is_skipped_the_unbeaten_side_wins():
    file = files.double_elimination()
    file["tournament"]["matches"][7:] = []
    file["tournament"]["grand_finals_modifier"] = "skip"
    assert places(read(file))[:3] == [(1, "Ana"), (2, "Ben"), (3, "Cy")]


def test_those_who_really_went_on_from_the_groups_go_on():
    imported = read(files.groups())
    assert [type(stage.options) for stage in imported.stages] == [
        RoundRobin,
        SingleElimination,
    ]
    assert fixtures(imported, FixtureState.FINISHED, 1) == [
        ["Ben", "Eli"],
        ["Dee", "Cy"],
        ["Ben", "Dee"],
    ]
    assert places(imported)[:2] == [(1, "Dee"), (2, "Ben")]


def test_groups_under_way_get_a_final_stage_to_go_on_to():
    imported = read(files.groups(final_begun=False))
    assert fixtures(imported, FixtureState.READY) == [["Flo", "Dee"]]
    assert "best 2 of each group" in imported.notes[0]
    assert len(play_out(imported.facts, first_side_wins).stages[1].entrants) == 4


def test_groups_may_be_knockouts():
    matches = [
        match(1, 1, "Ben", "Cy", "1-0", group_id=1),
        match(2, 2, "Ana", "Ben", "1-0", group_id=1, links="- W1"),
        match(3, 1, "Eli", "Flo", "1-0", group_id=2),
        match(4, 2, "Dee", "Eli", "0-1", group_id=2, links="- W3"),
        match(5, 1, "Ana", "Eli", "0-1"),
    ]
    imported = read(export("single elimination", 6, matches))
    assert places(imported)[:4] == [(1, "Eli"), (2, "Ana"), (3, "Ben"), (3, "Dee")]


def test_a_swiss_keeps_its_points_and_byes_and_goes_on():
    imported = read(files.swiss())
    points = {imported.entrants[row.entrant - 1]: row.points for row in imported.state.places}
    assert points == {"Ana": 6, "Dee": 3, "Eli": 2, "Ben": 1, "Cy": 0}
    assert fixtures(imported, FixtureState.READY) == [["Cy", "Ben"]]
    assert play_out(imported.facts, first_side_wins).stages[0].published_rounds == 3


def test_someone_who_left_a_swiss_is_withdrawn_and_has_no_bye():
    file = files.swiss()
    records(file, "participant")[1]["active"] = False
    imported = read(file)
    assert list(imported.departures) == [4]
    assert fixtures(imported, FixtureState.BYE) == [["Eli"]]


def test_places_that_differ_from_challonges_are_pointed_out():
    file = files.knockout()
    records(file, "participant")[0]["final_rank"] = 4
    assert "Dee has place 3, not 4" in read(file).notes[0]


def test_someone_invited_by_account_goes_by_its_name():
    file = files.knockout()
    records(file, "participant")[0].update(name="", display_name="dee_99")
    assert read(file).entrants[3] == "dee_99"


@pytest.mark.parametrize(
    ("kind", "index", "change", "message"),
    [
        ("match", 1, {"player1_id": 5}, r"Match 1 \(A\): there is no participant 5"),
        ("match", 1, {"player2_id": 100}, "same participant"),
        ("match", 1, {"winner_id": 101}, "not one of its sides"),
        ("match", 1, {"scores_csv": "two-nil"}, "should read like 3-1"),
        ("match", 1, {"winner_id": None}, "cannot end level"),
        ("match", 1, {"state": "open"}, "has no winner"),
        ("match", 1, {"completed_at": "2999-01-01T00:00:00Z"}, "in the future"),
        ("match", 1, {"round": "first"}, "matches.1.round"),
        ("match", 0, {"state": "Done"}, "matches.0.state"),
        ("match", 1, {"id": 2}, "same id, 2, but differ"),
        ("participant", 0, {"name": "ANA"}, "Two entrants are named"),
        ("participant", 0, {"name": ""}, "Entrant 4: A name is missing"),
    ],
)
def test_a_fault_is_named(kind, index, change, message):
    file = files.knockout()
    records(file, kind)[index].update(change)
    with pytest.raises(Refusal, match=message) as refused:
        read(file)
    assert refused.value.field == "file"


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ('{"tournament": {"name": "Cu', "damaged or cut short"),
        ("[" * 5000, "nested too deeply"),
        ("[]", "not the JSON of one tournament"),
        ({"data": {"type": "tournament"}}, "not the JSON of one tournament"),
        ({"tournament": {"tournament_type": "swiss"}}, "include_matches=1"),
        (export("swiss", 4, []), "Nobody has been paired"),
        (export("free for all", 4, []), "cannot be imported"),
        (" " * (33 << 20), "at most 32 MB"),
    ],
    ids=range(8),
)
def test_what_is_no_export_is_refused(file, message):
    with pytest.raises(Refusal, match=message):
        read(file)
