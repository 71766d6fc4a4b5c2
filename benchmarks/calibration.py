"""`python -m benchmarks.calibration FILE.svg` sets untuned forecasts beside what happened.

For title odds, a predictor sees only a short history of a made-up club. The tournament is then
played once, by the real rules of its format and the true skills.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.histories import REAL, SPREADS, Club, Scored, clubs, real_history
from core.charts import shares
from ratings.lab.rules.scoring import Duels
from ratings.systems import Blend, Predictor, RatedSide, TrueSkill
from ratings.systems.history import Floats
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
TITLE_EDGES = (0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.65, 1)
MATCH_EDGES = np.linspace(0, 1, 11).tolist()
COLOURS = {TrueSkill(): "#b4690e", Blend(): "#2f57c9"}
NAMES = {"football": "Football from 2010", "nfl": "NFL from 2000", "f1": "Formula One from 2010"}
FORMATS = [
    [SingleElimination()],
    [DoubleElimination()],
    [RoundRobin()],
    [Swiss()],
    [RoundRobin(groups=2), SingleElimination()],
]


class Band(NamedTuple):
    """Forecasts of a like size: their mean, and the share of wins that followed."""

    forecasts: int
    said: float
    happened: float

    @property
    def margin(self) -> float:
        """How far from `said` chance alone would leave `happened`, 19 times in 20."""
        return 1.96 * (self.said * (1 - self.said) / self.forecasts) ** 0.5


class Panel(NamedTuple):
    title: str
    caption: str
    bands: dict[Predictor, list[Band]]


def _bands(said: Floats, happened: Floats, edges: Sequence[float]) -> list[Band]:
    bands = [(low <= said) & (said < high) for low, high in pairwise(edges)]
    return [Band(b.sum(), said[b].mean(), happened[b].mean()) for b in bands if b.sum() >= 20]


def match_calibration(predictor: Predictor, histories: Sequence[Scored]) -> list[Band]:
    """Each duel counts from one side, picked by lot, as a file may name its winners first."""
    said, happened = [], []
    for timeline, start in histories:
        duels = Duels.of(timeline.history, start)
        said.append(timeline.forecast(predictor, duels))
        happened.append(duels.result)
    both = np.array([np.concatenate(said), np.concatenate(happened)])
    is_turned = np.random.default_rng(0).random(both.shape[1]) < 0.5
    return _bands(*np.where(is_turned, 1 - both, both), MATCH_EDGES)


def title_calibration(
    predictor: Predictor, spread: float, leagues: int = LEAGUES, drawn: float = 0
) -> list[Band]:
    made_up = (Club(seed, spread, PLAYERS, drawn) for seed in range(leagues))
    pairs = [pair for seed, club in enumerate(made_up) for pair in _titles(predictor, club, seed)]
    return _bands(*np.array(pairs).T, TITLE_EDGES)


def _titles(predictor: Predictor, club: Club, seed: int) -> Iterator[tuple[float, float]]:
    """Each entrant's chance of one club's title, and their share of it."""
    past = club.history(PAST_MATCHES)
    everyone = [RatedSide([player]) for player in range(PLAYERS)]
    strengths = predictor.strengths(past.replay(predictor)[0], everyone, past.history.time[-1])
    strengths = strengths if club.drawn else strengths.without_draws()
    by_rating = np.argsort(-strengths.mean)
    field = RatedField((by_rating + 1).tolist(), strengths.only(by_rating))
    facts = lay_out(FORMATS[seed % len(FORMATS)], field.entrants)

    def decide(stage: int, slot: Slot, sides: Sequence[int]) -> ResultCard:
        places = club.play(*([side - 1] for side in sides))
        is_replayed = slot.through and places == (1, 1)
        return decide(stage, slot, sides) if is_replayed else ResultCard(tuple(sides), places)

    is_bracket = isinstance(facts.stages[0].options, SingleElimination)
    odds = forecast(facts, field, seed=seed + 2 * LEAGUES, runs=None if is_bracket else RUNS)
    champions = [row.entrant for row in play_out(facts, decide).places if row.place == 1]
    for entrant, outlook in odds.outlooks.items():
        yield outlook.title.value, (entrant in champions) / len(champions)


def plot(panels: Sequence[Panel]) -> str:
    """Squares in rows of three, in each of which perfect forecasts would lie on the diagonal."""
    squares = "".join(
        f'<g transform="translate({60 + 260 * (n % 3)} {64 + 284 * (n // 3)})">'
        f"{_square(each)}</g>\n"
        for n, each in enumerate(panels)
    )
    key = "".join(
        f'<text x="{340 + 140 * n}" y="20" font-size="14" fill="{colour}">● {each.label}</text>'
        for n, (each, colour) in enumerate(COLOURS.items())
    )
    height = 28 + 284 * -(-len(panels) // 3)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 804 {height}" '
        'font-family="sans-serif" font-size="11" text-anchor="middle" fill="#1a2133">\n'
        f'<rect width="100%" height="100%" fill="white"/>\n{key}\n'
        f'<text transform="translate(16 {height // 2}) rotate(-90)">Share that was won</text>\n'
        f"{squares}</svg>\n"
    )


def _square(panel: Panel) -> str:
    parts = [
        f'<text x="100" y="-14" font-size="14" font-weight="bold">{panel.title}</text>',
        f'<text x="100" y="236">{panel.caption}</text>',
    ]
    for place, text in shares().ticks():
        at = 2 * place
        parts += [
            f'<path d="M{at:g} 0v200M0 {at:g}h200" stroke="#e2dccd"/>',
            f'<text x="{at:g}" y="216">{text}</text>',
            f'<text x="-6" y="{204 - at:g}" text-anchor="end">{text}</text>',
        ]
    parts.append('<path d="M0 200 200 0" stroke="#868a94" stroke-dasharray="4"/>')
    for predictor, bands in panel.bands.items():
        for band in bands:
            x, y, reach = 200 * band.said, 200 * (1 - band.happened), 200 * band.margin
            colour = COLOURS[predictor]
            parts += [
                f'<path d="M{x:.1f} {y - reach:.1f}v{2 * reach:.1f}" stroke="{colour}"/>',
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2.5" fill="{colour}"/>',
            ]
    return "".join(parts)


def _panels() -> Iterator[Panel]:
    histories = {NAMES[name]: [found] for name in REAL if (found := real_history(name))}
    histories |= {f"Clubs of spread {spread}": clubs(spread) for spread in SPREADS}
    for title, scored in histories.items():
        bands = {each: match_calibration(each, scored) for each in COLOURS}
        yield Panel(title, "Match chance given", bands)
    for spread in SPREADS:
        bands = {each: title_calibration(each, spread) for each in COLOURS}
        yield Panel(f"Clubs of spread {spread}", "Title chance given", bands)


def main(path: str) -> None:
    import benchmarks.site  # noqa: F401

    panels = list(_panels())
    Path(path).write_text(plot(panels), "utf-8")
    for panel in panels:
        for predictor, bands in panel.bands.items():
            cells = (f"{b.said:.1%} → {b.happened:.1%} ±{b.margin:.1%}" for b in bands)
            print(f"{panel.title}, {predictor.label}. {panel.caption}:", *cells, sep="\n  ")


if __name__ == "__main__":
    main(sys.argv[1])
