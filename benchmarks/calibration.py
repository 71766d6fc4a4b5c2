"""`python -m benchmarks.calibration FILE.svg` checks title odds on leagues with known skills.

A rating system sees only a short history of results. The tournament is then played once, by the
real rules of its format and the true skills, and each forecast is set beside what happened.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.charts import shares
from ratings.lab.rules.timeline import Timeline
from ratings.lab.rules.tuning import tune
from ratings.systems import SYSTEMS, Game, History, RatedSide, Start, Strengths, System, TrueSkill
from simulator.odds.rules.forecast import forecast
from simulator.odds.rules.match_model import RatedField
from tournaments.formats.elimination import DoubleElimination, SingleElimination
from tournaments.formats.layout import lay_out
from tournaments.formats.play import play_out
from tournaments.formats.result_cards import ResultCard
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.slots import Slot
from tournaments.formats.swiss import Swiss

LEAGUES = 1000
PLAYERS = 12
PAST_MATCHES = 120
RUNS = 1000
TUNING_LEAGUES = 40
# The world is the one that TrueSkill's defaults describe: skills, luck and the share of draws.
WORLD = TrueSkill()
DRAW_MARGIN = 0.74
EDGES = (0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.65, 1)
FORMATS = [
    [SingleElimination()],
    [DoubleElimination()],
    [RoundRobin()],
    [Swiss()],
    [RoundRobin(groups=2), SingleElimination()],
]


class Band(NamedTuple):
    """Forecasts of a like size: their mean, and the share of titles that followed."""

    forecasts: int
    said: float
    happened: float

    @property
    def margin(self) -> float:
        """How far from `said` chance alone would leave `happened`, 19 times in 20."""
        return 1.96 * (self.said * (1 - self.said) / self.forecasts) ** 0.5


def calibration(system: System, leagues: int) -> list[Band]:
    said, happened = np.array([pair for seed in range(leagues) for pair in _titles(system, seed)]).T
    bands = [(low <= said) & (said < high) for low, high in pairwise(EDGES)]
    return [Band(b.sum(), said[b].mean(), happened[b].mean()) for b in bands if b.sum() >= 20]


class League:
    """Players of known skill, who are numbered on from `first`, and their past results."""

    def __init__(self, seed: int, first: int = 0) -> None:
        self.generator = generator = np.random.default_rng(seed)
        self.skills = generator.normal(WORLD.mu, WORLD.sigma, PLAYERS)
        pairs = [generator.choice(PLAYERS, 2, replace=False).tolist() for _ in range(PAST_MATCHES)]
        self.games = [
            Game([RatedSide([first + p], n) for p, n in zip(pair, self.play(pair), strict=True)])
            for pair in pairs
        ]

    def play(self, players: list[int]) -> tuple[int, int]:
        first, second = self.generator.normal(self.skills[players], WORLD.beta)
        return 1 + int(second - first > DRAW_MARGIN), 1 + int(first - second > DRAW_MARGIN)


def tuned(system: System) -> System:
    """Fitted to other leagues than those that it is tested on."""
    leagues = [League(LEAGUES + n, first=n * PLAYERS) for n in range(TUNING_LEAGUES)]
    games = [league.games[turn] for turn in range(PAST_MATCHES) for league in leagues]
    return tune(system, Timeline(History.of(games), [Start()] * PLAYERS * TUNING_LEAGUES))


def _titles(system: System, seed: int) -> Iterator[tuple[float, float]]:
    """Each entrant's chance of one league's title, and their share of it."""
    league = League(seed)
    strengths = _rated(system, league.games)
    by_rating = np.argsort(-strengths.mean)
    field = RatedField((by_rating + 1).tolist(), strengths.only(by_rating))
    facts = lay_out(FORMATS[seed % len(FORMATS)], field.entrants)

    def decide(stage: int, slot: Slot, sides: Sequence[int]) -> ResultCard:
        places = league.play([side - 1 for side in sides])
        is_replayed = slot.through and places == (1, 1)
        return decide(stage, slot, sides) if is_replayed else ResultCard(tuple(sides), places)

    is_bracket = isinstance(facts.stages[0].options, SingleElimination)
    odds = forecast(facts, field, seed=seed + 2 * LEAGUES, runs=None if is_bracket else RUNS)
    champions = [row.entrant for row in play_out(facts, decide).places if row.place == 1]
    for entrant, outlook in odds.outlooks.items():
        yield outlook.title.value, (entrant in champions) / len(champions)


def _rated(system: System, games: list[Game]) -> Strengths:
    state = system.newcomers(PLAYERS)
    system.rate(state, History.of(games))
    return system.strengths(state, [RatedSide([player]) for player in range(PLAYERS)], 0.0)


def plot(results: dict[str, list[Band]]) -> str:
    """Squares in two rows, in each of which perfect odds would lie on the diagonal."""
    panels = "".join(
        f'<g transform="translate({60 + 260 * (n // 2)} {36 + 284 * (n % 2)})">'
        f"{_panel(label, bands)}</g>\n"
        for n, (label, bands) in enumerate(results.items())
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {130 * len(results) + 24} 568" '
        'font-family="sans-serif" font-size="11" text-anchor="middle" fill="#1a2133">\n'
        '<rect width="100%" height="100%" fill="white"/>\n'
        f'<text transform="translate(16 278) rotate(-90)">Titles won</text>\n{panels}</svg>\n'
    )


def _panel(label: str, bands: list[Band]) -> str:
    parts = [
        f'<text x="100" y="-14" font-size="14" font-weight="bold">{label}</text>',
        '<text x="100" y="236">Title chance given</text>',
    ]
    for place, text in shares().ticks():
        at = 2 * place
        parts += [
            f'<path d="M{at:g} 0v200M0 {at:g}h200" stroke="#e2dccd"/>',
            f'<text x="{at:g}" y="216">{text}</text>',
            f'<text x="-6" y="{204 - at:g}" text-anchor="end">{text}</text>',
        ]
    parts.append('<path d="M0 200 200 0" stroke="#868a94" stroke-dasharray="4"/>')
    for band in bands:
        x, y, reach = 200 * band.said, 200 * (1 - band.happened), 200 * band.margin
        parts += [
            f'<path d="M{x:.1f} {y - reach:.1f}v{2 * reach:.1f}" stroke="#2f57c9"/>',
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2.5" fill="#2f57c9"/>',
        ]
    return "".join(parts)


def main(path: str) -> None:
    results = {
        f"{kind.label}, {how}": calibration(system, LEAGUES)
        for kind in SYSTEMS.values()
        for how, system in [("tuned", tuned(kind())), ("defaults", kind())]
    }
    Path(path).write_text(plot(results), "utf-8")
    for label, bands in results.items():
        cells = (f"{b.said:.1%} → {b.happened:.1%} ±{b.margin:.1%}" for b in bands)
        print(label, *cells, sep="\n  ")


if __name__ == "__main__":
    main(sys.argv[1])
