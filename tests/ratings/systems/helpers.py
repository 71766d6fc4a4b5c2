"""Made-up histories, and short ways to rate them."""

import numpy as np

from ratings.lab.rules.timeline import Timeline
from ratings.systems import Elo, Game, Glicko2, History, Margin, RatedSide, Start, TrueSkill

WITH_EVERY_OPTION = [
    Elo(
        newcomer_factor=2,
        newcomer_matches=3,
        veteran_factor=0.7,
        veteran_matches=20,
        elite_factor=0.5,
        elite_rating=1540,
        margin_weight=0.8,
        home_advantage=60,
        streak_bonus=0.1,
        decay=15,
        decay_after=10,
        draw_rate=0.2,
    ),
    TrueSkill(home_advantage=1.5, drift=3, draw_slope=0.4),
    Glicko2(home_advantage=50, period=7, draw_rate=0.1),
    Margin(newcomer_offset=0.3, draw_rate=0.3),
]


def beats(winner, loser, **details):
    return Game([RatedSide([winner], 1), RatedSide([loser], 2)], **details)


def finish(*places, **details):
    """Players 0, 1, 2 and so on take these places."""
    return Game([RatedSide([player], place) for player, place in enumerate(places)], **details)


def scored(first, second, **details):
    sides = [
        RatedSide([0], 1 + (first < second), first),
        RatedSide([1], 1 + (second < first), second),
    ]
    return Game(sides, **details)


def rated(system, games, starts=None):
    history = History.of(games)
    state = system.start(starts or [Start()] * (history.player.max() + 1))
    system.rate(state, history)
    return system.shown(state.players)


def random_games(seed, count, players=16):
    """Matches of every shape, with ties, scores, weights, home ground and gaps in time."""
    generator = np.random.default_rng(seed)
    games, time = [], 19_000.0
    for _ in range(count):
        pool = generator.permutation(players).tolist()
        has_scores = generator.random() < 0.5
        scores = generator.integers(0, 5, generator.choice([2, 2, 3, 4])).tolist()
        sides = []
        for score in scores:
            size = generator.choice([1, 1, 2, 4])
            weights = [1.0, *generator.choice([1, 1, 0.3, 0.7, 0], size - 1)]
            place = 1 + sum(other > score for other in scores)
            team = [pool.pop() for _ in range(size)]
            sides.append(RatedSide(team, place, score if has_scores else None, weights))
        time += generator.choice([0, 0.3, 2, 40])
        games.append(Game(sides, time, generator.random() < 0.5, generator.choice([1, 1, 2.5])))
    return games


def league_of_known_skill(seed, matches, *, sides=2, home=0.0, players=20):
    """Whole-number scores from fixed skills and unit luck, a match a day."""
    generator = np.random.default_rng(seed)
    skills = generator.normal(0, 1, players)
    games = []
    for day in range(matches):
        field = generator.choice(players, sides, replace=False)
        performances = generator.normal(skills[field], 1)
        performances[0] += home
        scores = np.round(2 * performances)
        lineups = [
            RatedSide([p], 1 + sum(scores > s), s) for p, s in zip(field, scores, strict=True)
        ]
        games.append(Game(lineups, day, at_home=home != 0))
    return Timeline(History.of(games), [Start()] * players)
