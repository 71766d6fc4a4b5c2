"""Summing up a season: its table, its champions and its honours."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ratings.leaderboards.rules.careers import Career, Record
from ratings.leaderboards.rules.ranking import are_most_provisional
from ratings.seasons.rules.settings import SeasonSettings
from ratings.snapshots.rules.packing import CHANCE, PlayerOutcome
from ratings.systems import System

LINES_KEPT = 50


class PlayerSeason(NamedTuple):
    """One player's season."""

    player_id: int
    record: Record
    rating: float  # After their last match in it.
    gain: float  # In skill, which leaves out what a rating gains from mere certainty.
    most_wins_in_a_row: int


class Upset(NamedTuple):
    chance: float
    match_id: int


class SeasonSummary(NamedTuple):
    table: list[PlayerSeason]  # Of those who played enough, best first. If few did, of everyone.
    players: int
    most_improved: PlayerSeason | None
    longest_streak: PlayerSeason | None
    busiest: PlayerSeason | None
    upset: Upset | None

    @property
    def champions(self) -> list[PlayerSeason]:
        return [each for each in self.table if each.rating == self.table[0].rating]


@dataclass
class _SeasonTally:
    player_seasons: list[PlayerSeason] = field(default_factory=list)
    upsets: list[Upset] = field(default_factory=list)


def summarise_seasons(
    careers: Iterable[tuple[int, Career]], bounds: Sequence[float], rules: SeasonSettings
) -> list[SeasonSummary]:
    """Summarise the season between each two of these rising times, in one pass."""
    ranking, forecasting = rules.system(rules.ranking), rules.system(rules.forecasting)
    seasons = [(span, _SeasonTally()) for span in pairwise(bounds)]
    for player_id, career in careers:
        for at in np.unique(np.searchsorted(bounds, career.played["time"], side="right")):
            if 0 < at < len(bounds):
                (start, stop), tally = seasons[at - 1]
                part = career.until(stop).since(start)
                tally.player_seasons.append(_player_season(player_id, part, ranking))
                tally.upsets += _least_likely_win(part, forecasting)
    return [_summary(tally, rules) for _, tally in seasons]


def _player_season(player_id: int, career: Career, system: System) -> PlayerSeason:
    shown = career.shown(system)
    rating, gain = float(shown.rating[-1]), float(shown.mean[-1] - shown.mean[0])
    return PlayerSeason(player_id, career.record, rating, gain, career.most_wins_in_a_row)


def _least_likely_win(career: Career, system: System) -> list[Upset]:
    chances = career.played["chance"][:, CHANCE[system.key]]
    against_the_odds = np.flatnonzero(
        (career.played["outcome"] == PlayerOutcome.WIN) & (chances < 0.5)
    )
    least = against_the_odds[np.argsort(chances[against_the_odds], kind="stable")[:1]]
    return [Upset(float(chances[at]), int(career.played["match"][at])) for at in least]


def _summary(tally: _SeasonTally, rules: SeasonSettings) -> SeasonSummary:
    """Pick a season's table and honours. A tied honour goes to the better rated player."""
    everyone = sorted(tally.player_seasons, key=lambda each: -each.rating)
    table = [each for each in everyone if each.record.played >= rules.least_matches]
    are_few = are_most_provisional(qualified=len(table), provisional=len(everyone) - len(table))
    if not table or (are_few and rules.lists_all_if_most_are_provisional):
        table = everyone
    improvers = [each for each in table if each.gain > 0]
    on_a_run = [each for each in everyone if each.most_wins_in_a_row > 1]
    return SeasonSummary(
        table=table[:LINES_KEPT],
        players=len(everyone),
        most_improved=max(improvers, key=lambda each: each.gain, default=None),
        longest_streak=max(on_a_run, key=lambda each: each.most_wins_in_a_row, default=None),
        busiest=max(everyone, key=lambda each: each.record.played, default=None),
        upset=min(tally.upsets, default=None),
    )
