import random
from collections import Counter

import pytest

from tests.support.swiss_play import at_random, beat, drew, played_swiss
from tournaments.formats import swiss
from tournaments.formats.pairings import Kind, Pairing
from tournaments.formats.scorecards import scorecards
from tournaments.formats.scoring import Scoring
from tournaments.formats.swiss import Swiss, pair_swiss


def sides(boards):
    return [(board.first, board.second) for board in boards]


def repeats(pairings):
    """Rematches and second byes."""
    return len(pairings) - len({frozenset(pairing.entrants) for pairing in pairings})


def side_leads(pairs):
    """How many more times each entrant has had the first side than the second."""
    leads = Counter(first for first, second in pairs if second)
    leads.subtract(second for _, second in pairs if second)
    return leads


def every_round(entrants):
    if not entrants:
        yield []
    for other in entrants[1:]:
        for rest in every_round([entrant for entrant in entrants[1:] if entrant != other]):
            yield [(entrants[0], other), *rest]


@pytest.mark.parametrize(("size", "rounds"), [(2, 1), (3, 2), (8, 3), (9, 4), (4096, 12)])
def test_the_usual_number_of_rounds_finds_a_winner(size, rounds):
    assert Swiss().rounds_for(size) == rounds


def test_round_one_sets_the_top_half_against_the_bottom_half_with_sides_by_turns():
    boards = pair_swiss([10, 20, 30, 40, 50, 60, 70], [], Scoring())
    assert sides(boards) == [(10, 40), (50, 20), (30, 60), (70, None)]
    assert boards[0].reason == "The top half of the seeds meets the bottom half."


@pytest.mark.parametrize("size", range(2, 9))
def test_a_small_swiss_can_go_the_whole_way_without_a_rematch_or_a_second_bye(size):
    for seed in range(15):
        assert repeats(played_swiss(size, size - 1 + size % 2, seed)) == 0


def test_three_over_three_rounds_have_one_bye_each():
    byes = [pairing.first for pairing in played_swiss(3, 3) if pairing.kind is Kind.BYE]
    assert sorted(byes) == [1, 2, 3]


@pytest.mark.parametrize("size", [*range(12, 41, 7), 97, 130, 301])
def test_everyone_is_paired_once_a_round_with_no_repeat(size):
    rounds = Swiss().rounds_for(size) + 1
    pairings = played_swiss(size, rounds, seed=size)
    seats = Counter((p.round, entrant) for p in pairings for entrant in p.entrants)
    assert len(seats) == seats.total() == size * rounds
    assert repeats(pairings) == 0


@pytest.mark.parametrize("seed", range(20))
def test_no_round_without_a_rematch_has_closer_scores(seed):
    entrants = list(range(1, 11))
    pairings = played_swiss(10, 4, seed)
    cards = scorecards(entrants, pairings, Scoring())
    met = {frozenset(pairing.entrants) for pairing in pairings}

    def gaps(pairs):
        return sum((cards[a].points - cards[b].points) ** 2 for a, b in pairs)

    fresh = [pairs for pairs in every_round(entrants) if met.isdisjoint(map(frozenset, pairs))]
    assert gaps(sides(pair_swiss(entrants, pairings, Scoring()))) == min(map(gaps, fresh))


@pytest.mark.parametrize("seed", range(20))
def test_no_round_with_scores_as_close_evens_out_more_sides(seed):
    entrants = list(range(1, 11))
    pairings = played_swiss(10, 3, seed)
    cards = scorecards(entrants, pairings, Scoring())
    met = {frozenset(pairing.entrants) for pairing in pairings}
    leads = side_leads(sides(pairings))

    def faults(pairs):
        gaps = sum((cards[a].points - cards[b].points) ** 2 for a, b in pairs)
        return gaps, sum(leads[a] * leads[b] > 0 for a, b in pairs)

    fresh = [pairs for pairs in every_round(entrants) if met.isdisjoint(map(frozenset, pairs))]
    paired = sides(pair_swiss(entrants, pairings, Scoring()))
    assert faults(paired) == min(map(faults, fresh))
    assert all(leads[first] <= leads[second] for first, second in paired)


def test_in_a_large_field_nearly_everyone_has_each_side_equally_often():
    leads = Counter(map(abs, side_leads(sides(played_swiss(300, 6))).values()))
    assert max(leads) <= 2
    assert leads[0] >= 270


def test_windows_give_scores_as_close_as_one_matching_of_the_whole_field(monkeypatch):
    entrants = range(1, 201)
    pairings = played_swiss(200, 6)
    cards = scorecards(entrants, pairings, Scoring())

    def gaps():
        boards = pair_swiss(entrants, pairings, Scoring())
        return sorted(abs(cards[a].points - cards[b].points) for a, b in sides(boards))

    in_windows = gaps()
    monkeypatch.setattr(swiss, "WINDOW", 200)
    assert in_windows == gaps()


def test_the_largest_field_is_paired():
    entrants = range(1, 4097)
    first = at_random(pair_swiss(entrants, [], Scoring()), 1, random.Random(1))
    second = at_random(pair_swiss(entrants, first, Scoring()), 2, random.Random(2))
    assert sorted(entrant for pairing in second for entrant in pairing.entrants) == list(entrants)
    assert repeats(first + second) == 0


def test_a_rematch_that_cannot_be_avoided_is_played_with_sides_swapped_and_says_so():
    (board,) = pair_swiss([1, 2], [beat(1, 2)], Scoring())
    assert (board.first, board.second) == (2, 1)
    assert "cannot avoid a rematch" in board.reason


def test_byes_stay_even_when_rounds_outnumber_entrants():
    byes = Counter(p.first for p in played_swiss(5, 12) if p.kind is Kind.BYE)
    assert sorted(byes.values()) == [2, 2, 2, 3, 3]


def test_the_bye_skips_a_whole_bottom_of_the_table_that_has_had_one():
    entrants = range(1, 202)
    rested = [Pairing(1, entrant, kind=Kind.BYE) for entrant in range(3, 202)]
    boards = pair_swiss(entrants, [drew(1, 2), *rested], Scoring(bye=0))
    assert sides(boards)[-1] == (2, None)


def test_a_late_entry_is_paired_and_a_withdrawal_is_not():
    boards = pair_swiss([1, 2, 3, 4, 5], [beat(1, 3), beat(2, 4)], Scoring(), absent=[4])
    assert [set(pair) for pair in sides(boards)] == [{1, 2}, {3, 5}]


def test_one_entrant_left_has_a_bye_and_none_have_no_round():
    assert sides(pair_swiss([1, 2], [], Scoring(), absent=[1])) == [(2, None)]
    assert pair_swiss([1, 2], [], Scoring(), absent=[1, 2]) == []


def test_each_pairing_says_why_it_was_made():
    played = [
        beat(1, 4),
        Pairing(1, 5, 2, Kind.PLAYED, 2),
        beat(3, 6),
        Pairing(1, 7, None, Kind.BYE),
    ]
    boards = pair_swiss(range(1, 9), played, Scoring(), absent=[8])
    assert boards[0].reason.startswith("Both have 1 point, and they have not met.")
    assert "0 points is the lowest score of those who have had no bye" in boards[-1].reason
    uneven = pair_swiss(range(1, 7), played[:3], Scoring())
    assert "an odd number have 1 or more, so one is paired down" in uneven[1].reason
