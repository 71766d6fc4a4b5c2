"""Summing up a season: its table, its champions and its honours."""

from typing import NamedTuple

import numpy as np

from ratings.leaderboards.rules.careers import Record
from ratings.leaderboards.rules.ranking import are_most_provisional
from ratings.seasons.rules.settings import SeasonSettings
from ratings.snapshots.rules.curves import Appearances, Entries, PlayerOutcome
from ratings.systems.history import Integers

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


def summarise_season(
    ranked: Appearances, forecast: Appearances, rules: SeasonSettings
) -> SeasonSummary:
    """Summarise a season from its matches, as its ranking system and its forecaster saw them."""
    if not len(ranked.entries):
        return SeasonSummary([], 0, None, None, None, None)
    ids, first, played = np.unique(ranked.player_ids, return_index=True, return_counts=True)
    outcomes, system = ranked.entries["outcome"], rules.ranking_system
    wins, draws, losses = (
        np.add.reduceat(outcomes == each, first, dtype=np.int64)
        for each in (PlayerOutcome.WIN, PlayerOutcome.DRAW, PlayerOutcome.LOSS)
    )
    last = system.shown(ranked.entries["row"][first + played - 1].astype(np.float64))
    gain = last.mean - system.shown(ranked.rows_before[first]).mean
    streaks = _longest_runs(outcomes == PlayerOutcome.WIN, first)

    def season(at: int) -> PlayerSeason:
        record = Record(int(wins[at]), int(draws[at]), int(losses[at]))
        rating = float(last.rating[at])
        return PlayerSeason(int(ids[at]), record, rating, float(gain[at]), int(streaks[at]))

    def best(among: Integers, values: np.ndarray, above: float) -> PlayerSeason | None:
        """Give an honour. A tied one goes to the better rated player, who comes first."""
        at = among[values[among].argmax()]
        return season(at) if values[at] > above else None

    everyone = np.argsort(-last.rating, kind="stable")
    table = everyone[played[everyone] >= rules.least_matches]
    are_few = are_most_provisional(qualified=len(table), provisional=len(everyone) - len(table))
    if not len(table) or (are_few and rules.lists_all_if_most_are_provisional):
        table = everyone
    return SeasonSummary(
        table=[season(at) for at in table[:LINES_KEPT]],
        players=len(everyone),
        most_improved=best(table, gain, above=0),
        longest_streak=best(everyone, streaks, above=1),
        busiest=best(everyone, played, above=0),
        upset=_least_likely_win(forecast.entries),
    )


def _longest_runs(flags: np.ndarray, first: Integers) -> Integers:
    """Measure the longest run of true values in each of the stretches that begin at `first`."""
    position = np.arange(len(flags))
    breaks = np.where(flags, -1, position)
    breaks[first] = np.maximum(breaks[first], first - 1)
    return np.maximum.reduceat(position - np.maximum.accumulate(breaks), first)


def _least_likely_win(entries: Entries) -> Upset | None:
    wins = entries[(entries["outcome"] == PlayerOutcome.WIN) & (entries["chance"] < 0.5)]
    least = wins[np.lexsort((wins["match"], wins["chance"]))[:1]]
    return next((Upset(float(each["chance"]), int(each["match"])) for each in least), None)
