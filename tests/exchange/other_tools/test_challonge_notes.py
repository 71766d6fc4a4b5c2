"""Whatever a Challonge export says is obeyed, or is named in the import's notes with the cause."""

import random
from copy import deepcopy
from itertools import combinations

import pytest

from tests.exchange.other_tools import files
from tests.exchange.other_tools.files import NAMES, export, match, numbers_named, read
from tests.exchange.other_tools.test_challonge import places, records
from tournaments.formats.scoring import TieBreak


def round_robin(**settings):
    """Ana has the only win, and Ben and Cy draw."""
    matches = [
        match(1, 1, "Ana", "Ben", "1-0"),
        match(2, 2, "Cy", "Ana", "2-2"),
        match(3, 3, "Ben", "Cy", "1-1"),
    ]
    return export("round robin", 3, matches, **settings)


@pytest.mark.parametrize("make", [files.knockout, files.double_elimination, round_robin])
def test_an_export_that_is_obeyed_in_full_has_no_notes(make):
    assert read(make()).notes == []


@pytest.mark.parametrize(("kind", "number"), [("matches", 3), ("participants", 103)])
def test_an_identical_repeat_counts_once(kind, number):
    file = files.knockout()
    file["tournament"][kind].append(deepcopy(file["tournament"][kind][0]))
    imported = read(file)
    assert imported == read(files.knockout())
    assert imported.notes[0].endswith(f" {number}: Repeated in the file, and counted once.")


@pytest.mark.parametrize(
    ("ranked_by", "expected"), [("match wins", [1, 0, 0]), ("custom", [4, 2, 1])]
)
def test_a_round_robin_is_ranked_as_the_file_says(ranked_by, expected):
    imported = read(
        round_robin(ranked_by=ranked_by, rr_pts_for_match_win=3, rr_pts_for_match_tie=1)
    )
    assert [row.points for row in imported.state.places] == expected
    assert imported.notes == []


def test_a_ranking_without_a_rule_is_named_and_becomes_the_first_tie_break():
    imported = read(round_robin(ranked_by="points scored", tie_breaks=["match wins vs tied"]))
    assert imported.stages[0].options.scoring.tie_breaks[0] is TieBreak.SCORE_FOR
    assert "no rule to rank by “points scored”" in imported.notes[0]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"tie_breaks": ["coin toss", "match wins"]}, "no tie-break “coin toss”. It uses: Wins."),
        ({"tie_breaks": ["game wins"]}, "no tie-break “game wins”. It uses: Game difference."),
        ({"ranked_by": "custom", "rr_pts_for_game_win": "1.0"}, "no points for games"),
        ({"ranked_by": "custom", "rr_pts_for_match_win": "0.0"}, "the file’s match points"),
        ({"description": "Bring a bat."}, "The description"),
    ],
)
def test_a_setting_that_is_not_obeyed_is_named(settings, cause):
    [note] = read(round_robin(**settings)).notes
    assert cause in note


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"scores_csv": "0-3"}, "The score does not fit the winner"),
        ({"winner_id": None}, "No winner is named"),
        ({"forfeited": True}, "A forfeit is a walkover"),
        ({"state": "open"}, "as unplayed"),
        ({"completed_at": None}, "Without a time"),
    ],
)
def test_a_match_that_is_not_kept_whole_is_named(change, cause):
    file = round_robin()
    records(file, "match")[0].update(change)
    [note] = read(file).notes
    assert note.startswith("Match 1: ")
    assert cause in note


def test_the_score_of_a_match_in_play_is_named():
    file = files.double_elimination(3)
    records(file, "match")[3]["scores_csv"] = "1-0"
    assert read(file).notes[0].startswith("Match 4: Not complete")


def test_someone_who_is_in_no_match_is_named():
    file = export("round robin", 4, round_robin()["tournament"]["matches"])
    assert read(file).notes == ["Left out, because they are in no match: “Dee”."]


def test_every_place_that_differs_is_named():
    file = files.knockout()
    for participant, rank in zip(records(file, "participant"), [4, 2, 3, 1], strict=True):
        participant["final_rank"] = rank
    imported = read(file)
    assert places(imported)[0] == (1, "Cy")
    assert imported.notes[0].count(" has place ") == 3


def untidy_export(rng):
    if rng.random() < 0.4:
        made = [files.double_elimination(rng.randrange(10)), files.groups(), files.swiss()]
        return rng.choice([*made, files.groups(final_begun=False)])
    matches = [match(1, 1, "Ana", "Ben", "1-0")]
    for number, (first, second) in enumerate(list(combinations(NAMES[:5], 2))[1:], start=2):
        score = rng.choice([None, "2-1", "0-3", "1-1", "6-3,4-6,7-5"])
        second = None if rng.random() < 0.1 else second
        odd = rng.choice([{}, {}, {"forfeited": True}, {"state": "open"}, {"winner_id": None}])
        winner = rng.choice([None, None, first]) if score else None
        matches.append(match(number, number, first, second, score, winner, **odd))
    return export("round robin", 6, matches, state=rng.choice(["underway", "complete"]))


@pytest.mark.parametrize("seed", range(40))
def test_every_match_score_and_participant_is_imported_or_named(seed):
    rng = random.Random(seed)
    file = untidy_export(rng)
    in_file = records(file, "match")
    file["tournament"]["matches"] += rng.sample(file["tournament"]["matches"], rng.randrange(2))

    imported = read(file)

    games = [game for stage in imported.stages for game in stage.games if game.match_id]
    by_id = {game.match_id: game for game in games}
    named = numbers_named([note for note in imported.notes if "Repeated" not in note], "Match")
    assert len(by_id) == len(games)
    assert by_id.keys() | named == {record["id"] for record in in_file}
    for record in in_file:
        if record["id"] not in named and record["scores_csv"]:
            card = by_id[record["id"]].card
            kept = [points for game in card.games or [card.scores] for points in game]
            assert kept == [float(n) for n in record["scores_csv"].replace(",", "-").split("-")]
    for participant in records(file, "participant"):
        name = participant["name"]
        assert (name in imported.entrants) != (f"“{name}”" in " ".join(imported.notes))
