from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.tournaments.formats.driver import Event, at_random
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.seeding import bracket_order
from tournaments.formats.slots import seeds_by_group


def check_round_robin(slots, field, meetings):
    pairs = [tuple(source.place for source in slot.sources) for slot in slots]
    everyone = range(1, field + 1)
    assert Counter(map(frozenset, pairs)) == {
        frozenset(pair): meetings for pair in combinations(everyone, 2)
    }
    assert len(set(pairs)) == len(pairs)
    assert len({(slot.round, s) for slot in slots for s in slot.sources}) == 2 * len(slots)
    return Counter(first for first, _ in pairs)


@pytest.mark.parametrize("meetings", [1, 2])
@pytest.mark.parametrize("field", range(2, 15))
def test_everyone_meets_with_sides_balanced(field, meetings):
    slots = RoundRobin(meetings=meetings).slots(field)
    at_home = check_round_robin(slots, field, meetings)
    games = (field - 1) * meetings
    assert all(abs(2 * at_home[seed] - games) <= 1 for seed in range(1, field + 1))
    assert slots[-1].round == (field - 1 + field % 2) * meetings


@pytest.mark.parametrize(("field", "meetings"), [(4, 1), (5, 1), (5, 2), (6, 2)])
def test_latecomer_meets_everyone(field, meetings):
    slots = RoundRobin(meetings=meetings).slots(field)
    slots = RoundRobin(meetings=meetings).with_latecomer(slots, field + 1, played=())
    check_round_robin(slots, field + 1, meetings)


def test_groups_are_snake_seeded():
    groups = seeds_by_group(RoundRobin(groups=3).slots(10))
    assert groups == {1: [1, 6, 7], 2: [2, 5, 8], 3: [3, 4, 9, 10]}


@pytest.mark.parametrize(
    ("groups", "advance", "parts"),
    [(groups, 2, 2) for groups in range(2, 13)] + [(2, 4, 4), (4, 4, 4), (8, 4, 4), (4, 3, 4)],
)
def test_group_mates_go_to_different_parts_of_the_playoff(groups, advance, parts):
    event = Event(4 * groups, "round_robin", "single_elimination", groups=groups, advance=advance)
    seats = event.facts.stages[1].seats
    lines = bracket_order(len(seats))
    homes = {(q.group, lines.index(n) * parts // len(lines)) for n, q in enumerate(seats, start=1)}
    assert len(homes) == len(seats)
    assert [seat.place for seat in seats] == sorted(seat.place for seat in seats)


def test_finished_group_table_stays_when_a_qualifier_withdraws():
    event = Event(4, "round_robin", "single_elimination")
    for pair in combinations(range(1, 5), 2):
        event.beat(*pair)
    before = event.state.stages[0].tables
    event.leave(1)
    assert event.state.stages[0].tables == before
    assert list(event.places) == [2, 1, 3, 4]


def test_entrant_who_leaves_during_the_groups_is_passed_over():
    event = Event(4, "round_robin", "single_elimination")
    for loser in (2, 3, 4):
        event.beat(1, loser)
    event.leave(1)
    assert event.finish().state.stages[1].entrants == [2, 3]


@pytest.mark.parametrize("field", [3, 4])
def test_short_swiss_has_no_rematch_and_shares_the_byes(field):
    event = Event(field, "swiss", rounds=3).finish(at_random(Random(field)))
    lineups = [frozenset(p.sides) for _, p in event.state.current.fixtures]
    assert len(set(lineups)) == len(lineups) == 6


def test_best_of_each_heat_go_through_and_are_parted():
    event = Event(16, "heats").finish()
    first, second = ([set(p.sides) for s, p in event.played() if s.round == r] for r in (1, 2))
    assert all(len(before & after) == 1 for before in first for after in second)
    assert list(event.places)[:4] == [1, 2, 3, 4]
    assert event.played()[-1][0].title == "Final"


def test_points_by_place_decide_heats_with_set_rounds():
    event = Event(3, "heats", rounds=2, place_points=[10, 6, 1])
    event.beat(3, 2, 1)
    event.beat(2, 1, 3)
    assert [(row.entrant, row.points) for row in event.state.places] == [(2, 16), (3, 11), (1, 7)]


def test_heats_with_set_rounds_change_company():
    event = Event(20, "heats", rounds=4).finish()
    meetings = Counter(pair for _, p in event.played() for pair in combinations(p.sides, 2))
    assert set(meetings.values()) == {1}
    assert Counter(side for _, p in event.played() for side in p.sides) == dict.fromkeys(
        range(1, 21), 4
    )
