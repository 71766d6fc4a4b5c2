import random
from itertools import combinations, product

import numpy as np
import pytest
import trueskill

from core.errors import Refusal
from ratings.matchmaking.rules.balancer import balance
from ratings.matchmaking.rules.pins import TeamPin
from ratings.systems import Elo, TrueSkill
from tests.ratings.matchmaking.pools import pool_of, random_pool


def balanced(pool, teams=2, pins=()):
    return balance(pool, teams, pins, np.random.default_rng(0))


def keeps(teams, pins):
    team_of = {player: number for number, team in enumerate(teams) for player in team}
    return all((team_of[pin.one] == team_of[pin.other]) == pin.together for pin in pins)


def every_split(players, teams):
    splits = set()
    for labels in product(range(teams), repeat=players - 1):
        split = [[p for p, own in enumerate((0, *labels)) if own == t] for t in range(teams)]
        if max(map(len, split)) - min(map(len, split)) <= 1:
            splits.add(frozenset(map(tuple, split)))
    return splits


def spread(pool, teams):
    combine = np.sum if pool.sums_players else np.mean
    return np.var([combine(pool.alone.mean[list(team)]) for team in teams])


def random_pins(players, count, rng):
    return [TeamPin(*rng.sample(range(players), 2), rng.random() < 0.5) for _ in range(count)]


@pytest.mark.parametrize("system", [TrueSkill(), Elo()], ids=["summed", "averaged"])
@pytest.mark.parametrize(
    ("players", "teams"), [(2, 2), (3, 2), (6, 2), (9, 2), (10, 2), (6, 3), (7, 3), (8, 3), (7, 4)]
)
def test_the_balancer_equals_brute_force(system, players, teams):
    splits = every_split(players, teams)
    # Only two teams are promised the very best alternatives too.
    compared = 3 if teams == 2 else 1
    for seed in range(6):
        pool = random_pool(players, seed, system)
        pins = random_pins(players, seed, random.Random(seed))
        best = sorted(spread(pool, split) for split in splits if keeps(split, pins))
        if not best:
            with pytest.raises(Refusal, match=r"pin"):
                balanced(pool, teams, pins)
            continue
        found = [split.teams for split in balanced(pool, teams, pins)]
        assert all(keeps(split, pins) for split in found)
        assert [spread(pool, split) for split in found[:compared]] == pytest.approx(best[:compared])


def test_twenty_players_get_the_best_of_all_92378_splits():
    pool = random_pool(20, 1)
    skill = pool.alone.mean
    firsts = np.array([(0, *rest) for rest in combinations(range(1, 20), 9)])
    gaps = np.sort(np.abs(2 * skill[firsts].sum(axis=1) - skill.sum()))
    found = [abs(2 * skill[list(split.teams[0])].sum() - skill.sum()) for split in balanced(pool)]
    assert len(gaps) == 92_378
    assert found == pytest.approx(gaps[:3], abs=1e-9)


def test_the_quality_of_a_split_is_the_trueskill_packages():
    means = [31, 28, 25, 22, 14]
    for split in balanced(pool_of(means, sigma=3)):
        teams = [[trueskill.Rating(means[player], 3) for player in team] for team in split.teams]
        assert split.verdict.quality == pytest.approx(trueskill.quality(teams))


@pytest.mark.parametrize("teams", [2, 3, 5, 8])
def test_forty_players_get_distinct_near_even_teams_that_keep_their_pins(teams):
    pins = [TeamPin(0, 1, True), TeamPin(6, 7, True), TeamPin(1, 3, False), TeamPin(4, 5, False)]
    splits = balanced(random_pool(40, teams, Elo()), teams, pins)
    assert len({frozenset(split.teams) for split in splits}) == 3
    for split in splits:
        assert sorted(player for team in split.teams for player in team) == list(range(40))
        assert max(map(len, split.teams)) - min(map(len, split.teams)) <= 1
        assert keeps(split.teams, pins)
        assert split.verdict.chances == pytest.approx([1 / teams] * teams, abs=0.01)


def apart(players):
    return [TeamPin(one, other, False) for one, other in combinations(players, 2)]


@pytest.mark.parametrize(
    ("players", "teams", "pins", "message"),
    [
        (41, 2, [], "at most 40"),
        (2, 3, [], "at least 3"),
        (
            4,
            2,
            [TeamPin(0, 1, True), TeamPin(1, 2, True), TeamPin(0, 2, False)],
            "both together and apart",
        ),
        (4, 2, [TeamPin(0, 1, True), TeamPin(1, 2, True)], "even size"),
        (6, 2, apart(range(3)), "even size"),
        (40, 8, apart(range(9)), "even size"),
        (40, 8, [TeamPin(p, p + 1, True) for p in range(0, 34, 2)], "too tangled"),
    ],
)
def test_what_cannot_be_done_is_refused(players, teams, pins, message):
    with pytest.raises(Refusal, match=message):
        balanced(random_pool(players, 0), teams, pins)
