"""The compiled twin of `formats.standings` and `formats.tiebreaks`. Tests hold the two equal."""

from typing import NamedTuple

import numpy as np

from core.compiled import lean_step
from ratings.systems.history import Floats, Integers
from simulator.odds.rules.scorecards import (
    GAMES,
    PLAYED,
    POINTS,
    SCORE_AGAINST,
    SCORE_FOR,
    STAYED_AWAY,
    UNPAIRED,
    WINS,
    PointRules,
    ScorecardArrays,
    rounded,
    sort_seeds,
)
from tournaments.formats.scoring import Scoring, TieBreak
from tournaments.formats.tiebreaks import LOWEST_MATCH_WIN

_CODE = {tie_break: code for code, tie_break in enumerate(TieBreak)}
BY_POINTS = -1
BY_HEAD_TO_HEAD = _CODE[TieBreak.HEAD_TO_HEAD]
BY_WINS = _CODE[TieBreak.WINS]
BY_GAMES = _CODE[TieBreak.GAME_DIFFERENCE]
BY_SCORE_DIFFERENCE = _CODE[TieBreak.SCORE_DIFFERENCE]
BY_SCORE_FOR = _CODE[TieBreak.SCORE_FOR]
BY_BUCHHOLZ = _CODE[TieBreak.BUCHHOLZ]
BY_MEDIAN = _CODE[TieBreak.MEDIAN_BUCHHOLZ]
BY_BERGER = _CODE[TieBreak.SONNEBORN_BERGER]
BY_BERGER_CUT = _CODE[TieBreak.SONNEBORN_BERGER_CUT_1]
BY_MATCH_WIN = _CODE[TieBreak.OPPONENTS_MATCH_WIN]


class Ranking(NamedTuple):
    """The `criteria` in turn, and working space.

    Those still level make a stretch of `order`. At its start, `ends` has its end and `turn` the
    criterion that comes next. The other arrays are by seed.
    """

    criteria: Integers
    order: Integers
    ends: Integers
    turn: Integers
    meetings: Integers
    value: Floats
    worth: Floats
    match_win: Floats


def ranking_for(scoring: Scoring, seats: int) -> Ranking:
    criteria = np.array([BY_POINTS, *map(_CODE.get, scoring.tie_breaks)], np.int64)
    return Ranking(criteria, *np.zeros((4, seats + 1), np.int64), *np.zeros((3, seats + 1)))


@lean_step
def value_opponents(cards: ScorecardArrays, rules: PointRules, ranking: Ranking) -> int:
    """Work out what each seed is worth to those who met them, and return the rounds played."""
    rounds = 0
    for seed in range(1, len(cards.lines)):
        points, lines = cards.totals[seed, POINTS], cards.lines[seed]
        rounds = max(rounds, lines)
        worth, paired, away = points, 0, rules.fide_swiss
        for line in range(lines - 1, -1, -1):
            paired += cards.kind[seed, line] != UNPAIRED
            away = away and cards.kind[seed, line] >= STAYED_AWAY
            if away and not cards.opponent[seed, line]:
                worth += rules.draw - cards.earned[seed, line]
        ranking.worth[seed] = worth
        ranking.match_win[seed] = max(points / (rules.win * max(paired, 1)), LOWEST_MATCH_WIN)
    return rounds


@lean_step
def rank(
    cards: ScorecardArrays,
    rules: PointRules,
    ranking: Ranking,
    size: int,
    rounds: int,
    places: Integers,
) -> None:
    """Give a place to each of the first `size` seeds in `ranking.order`."""
    order, value = ranking.order, ranking.value
    start = 0
    ranking.ends[0], ranking.turn[0] = size, 0
    while start < size:
        end, turn = ranking.ends[start], ranking.turn[start]
        if end - start == 1 or turn == len(ranking.criteria):
            for index in range(start, end):
                places[order[index] - 1] = start + 1
            start = end
            continue
        criterion = ranking.criteria[turn]
        if criterion == BY_HEAD_TO_HEAD:
            _head_to_head(cards, rules, ranking, start, end)
        else:
            for seed in order[start:end]:
                value[seed] = rounded(_value(cards, rules, ranking, criterion, seed, rounds))
        sort_seeds(order, start, end, value)
        # Where head-to-head has split a tie, it is tried again among those who are left.
        if criterion != BY_HEAD_TO_HEAD or value[order[start]] == value[order[end - 1]]:
            turn += 1
        first = start
        for index in range(start + 1, end + 1):
            if index == end or value[order[index]] != value[order[first]]:
                ranking.ends[first], ranking.turn[first] = index, turn
                first = index


@lean_step
def _value(
    cards: ScorecardArrays,
    rules: PointRules,
    ranking: Ranking,
    criterion: int,
    seed: int,
    rounds: int,
) -> float:
    totals, sign = cards.totals, -1 if rules.lowest_wins else 1
    if criterion == BY_POINTS:
        return totals[seed, POINTS]
    if criterion == BY_WINS:
        return totals[seed, WINS]
    if criterion == BY_GAMES:
        return totals[seed, GAMES]
    if criterion == BY_SCORE_DIFFERENCE:
        return sign * (totals[seed, SCORE_FOR] - totals[seed, SCORE_AGAINST])
    if criterion == BY_SCORE_FOR:
        return sign * totals[seed, SCORE_FOR]
    if criterion == BY_MATCH_WIN:
        shares, met = 0.0, 0
        for opponent in cards.opponent[seed, : cards.lines[seed]]:
            shares += ranking.match_win[opponent]
            met += opponent != 0
        return shares / max(met, 1)
    return _by_opponents(cards, rules, ranking, criterion, seed, rounds)


@lean_step
def _by_opponents(
    cards: ScorecardArrays,
    rules: PointRules,
    ranking: Ranking,
    criterion: int,
    seed: int,
    rounds: int,
) -> float:
    """Buchholz or Sonneborn-Berger, with whatever the criterion cuts."""
    weighted = criterion in (BY_BERGER, BY_BERGER_CUT)
    total = highest = second_highest = 0.0
    weakest = least = least_away = np.inf
    for line in range(cards.lines[seed]):
        opponent, kind = cards.opponent[seed, line], cards.kind[seed, line]
        points = ranking.worth[opponent]
        if rules.fide_swiss and kind != PLAYED:
            points = min(cards.totals[seed, POINTS], points if opponent else rules.draw * rounds)
        value = points * cards.earned[seed, line] if weighted else points
        total += value
        second_highest, highest = max(second_highest, min(highest, value)), max(highest, value)
        if points < weakest or (points == weakest and value < least):
            weakest, least = points, value
        if rules.fide_swiss and kind >= STAYED_AWAY:
            least_away = min(least_away, value)
    if criterion in (BY_BUCHHOLZ, BY_BERGER) or not cards.lines[seed]:
        return total
    cut = least if least_away == np.inf else max(least, least_away)
    if criterion == BY_MEDIAN:
        cut += second_highest if cut == highest else highest
    return total - cut


@lean_step
def _head_to_head(
    cards: ScorecardArrays, rules: PointRules, ranking: Ranking, start: int, end: int
) -> None:
    tied, value, meetings = ranking.order[start:end], ranking.value, ranking.meetings
    # A rival's count of meetings starts from 1, which tells them from everyone else.
    for seed in tied:
        meetings[seed] = 1
    all_met, leader, best, leaders_reach, others_reach = True, 0, -1.0, -1.0, -1.0
    for seed in tied:
        lines, unmet, points = cards.lines[seed], len(tied) - 1, 0.0
        for line in range(lines):
            rival = cards.opponent[seed, line]
            if meetings[rival] and not (rules.fide_swiss and cards.kind[seed, line] != PLAYED):
                unmet -= meetings[rival] == 1
                meetings[rival] += 1
        for line in range(lines):
            rival = cards.opponent[seed, line]
            if meetings[rival] and not (rules.fide_swiss and cards.kind[seed, line] != PLAYED):
                points += cards.earned[seed, line] / (meetings[rival] - 1)
        for rival in cards.opponent[seed, :lines]:
            meetings[rival] = min(meetings[rival], 1)
        value[seed], reach = rounded(points), rounded(points + unmet * rules.win)
        all_met = all_met and unmet == 0
        if value[seed] > best:
            leader, best, reach, leaders_reach = seed, value[seed], leaders_reach, reach
        others_reach = max(others_reach, reach)
    for seed in tied:
        meetings[seed] = 0
        if not all_met:
            value[seed] = seed == leader and best > others_reach
