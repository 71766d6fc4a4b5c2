"""What is settled whatever happens, argued from the rules and never from a sample.

The argument is cautious: something can be certain a result or two before it is found to be.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from simulator.odds.rules.field import UNKNOWN, Field
from simulator.odds.rules.pins import DRAW, Supposed
from simulator.odds.rules.tables import unpaired_rounds
from simulator.odds.rules.wiring import Goal, Wiring
from tournaments.formats.options import Format
from tournaments.formats.progress import OPEN_STATES
from tournaments.formats.slots import Qualifier
from tournaments.formats.state import StageState

# Sums of points differ by less than this only through rounding.
HAIR = 1e-7


class Certainty(NamedTuple):
    """Who is sure of something, and who still can get it. Each is a set of rows, a bit a row."""

    sure: int
    possible: int

    def settled(self, rows: int) -> list[bool]:
        """For each row, whether it is sure of this or out of the running."""
        return [bit == "0" for bit in reversed(f"{self.possible & ~self.sure:0{rows}b}")]


def verdicts(
    supposed: Supposed, wirings: Sequence[Wiring], field: Field
) -> tuple[Certainty, dict[Goal, Certainty]]:
    """The verdict on the title, and on each goal."""
    goals: dict[Goal, Certainty] = {}
    going_on: dict[int, Certainty] = {}
    for wiring in wirings:
        stage = wiring.stage
        cells = _possible_occupants(wiring, field, going_on)
        for goal, holders in wiring.goals().items():
            sure = _union(1 << wiring.known[cell] for cell in holders if wiring.known[cell] > 0)
            if not goal.round:
                sure |= _union(verdict.sure for verdict in going_on.values())
            goals[goal] = Certainty(sure, _union(cells[cell] for cell in holders))
        if wiring is not wirings[-1]:
            seats = wirings[stage.number].stage.facts.seats
            places = max((seat.place for seat in seats if isinstance(seat, Qualifier)), default=0)
            going_on = _top(wiring, field, cells, supposed.winners(stage), places, stage.gone)
    return _title(supposed, wirings[-1], field, cells), goals


def _title(supposed: Supposed, wiring: Wiring, field: Field, cells: list[int]) -> Certainty:
    stage = wiring.stage
    if supposed.state.finished:
        champions = _rows(field, [row.entrant for row in supposed.state.places if row.place == 1])
        return Certainty(champions, champions)
    barred = stage.disqualified
    if stage.facts.options.is_knockout:
        possible = cells[wiring.start[wiring.slots[-1].number]]
        # If the final is forfeited, or won by someone since disqualified, the places decide.
        if not possible or possible & _rows(field, barred):
            possible = _union(cells)
        return Certainty(possible if possible.bit_count() == 1 else 0, possible)
    groups = _top(wiring, field, cells, supposed.winners(stage), 1, barred)
    # Entrants whom nothing separates share the title, though only one of them would qualify.
    for group in groups.keys() - stage.open_groups:
        first = _rows(field, [row.entrant for row in stage.tables[group] if row.place == 1])
        groups[group] = Certainty(0, first)
    if len(groups) == 1:
        return next(iter(groups.values()))
    return Certainty(0, _union(verdict.possible for verdict in groups.values()))


def _possible_occupants(wiring: Wiring, field: Field, going_on: dict[int, Certainty]) -> list[int]:
    cells = [1 << row if row > 0 else 0 for row in wiring.known]
    for cell, seat in enumerate(wiring.stage.facts.seats, start=1):
        if wiring.known[cell] == UNKNOWN and isinstance(seat, Qualifier):
            cells[cell] = going_on[seat.group].possible
    departed = _rows(field, wiring.stage.departures)
    filled = UNKNOWN not in wiring.known[: wiring.seats + 1]
    for slot in wiring.open:
        span = wiring.span(slot)
        sides = [cells[cell] for cell in wiring.feed[span]]
        cells[span] = [_union(sides)] * len(sides)
        present = sum(side != 0 for side in sides)
        cells[span.start + present : span.stop] = [0] * (len(sides) - present)
        if filled and any(side and not side & departed for side in sides):
            cells[span.start] &= ~departed
    return cells


def _top(
    wiring: Wiring,
    field: Field,
    cells: list[int],
    winners: dict[int, int],
    places: int,
    passed_over: set[int],
) -> dict[int, Certainty]:
    """For each group, the verdict on finishing in its first so many places."""
    stage, found = wiring.stage, {}
    bounds = {} if stage.facts.options.is_knockout else _points_bounds(stage, winners)
    for group, seeds in stage.seeds_of_groups.items():
        rivals = [row.entrant for row in stage.tables[group] if row.entrant not in passed_over]
        if group not in stage.open_groups:
            found[group] = Certainty(*[_rows(field, rivals[:places])] * 2)
        elif not bounds or not rivals or any(wiring.known[seed] == UNKNOWN for seed in seeds):
            found[group] = Certainty(0, _union(cells[seed] for seed in seeds))
        else:
            least, most = (sorted(bounds[e][end] for e in rivals) for end in (0, 1))
            last_out = len(rivals) - places
            sure = [e for e in rivals if bisect_left(most, bounds[e][0] - HAIR) >= last_out]
            possible = [e for e in rivals if bisect_right(least, bounds[e][1] + HAIR) > last_out]
            found[group] = Certainty(_rows(field, sure), _rows(field, possible))
    return found


def _points_bounds(stage: StageState, winners: dict[int, int]) -> dict[int, list[float]]:
    """The fewest and the most points with which each entrant can finish."""
    options, scoring = stage.facts.options, stage.facts.options.scoring
    rounds = len(unpaired_rounds(stage))
    bounds = {}
    for row in (row for rows in stage.tables.values() for row in rows):
        left = 0 if row.entrant in stage.departures else rounds
        ends = (min(scoring.loss, scoring.bye), max(scoring.win, scoring.bye))
        bounds[row.entrant] = [(row.points or 0) + left * points for points in ends]
    for slot, fixture in stage.fixtures:
        if fixture.state not in OPEN_STATES:
            continue
        winner = winners.get(slot.number)
        for entrant in fixture.entrants:
            if options.format is Format.HEATS:
                ends = (options.points_for(1) if winner == entrant else 0, options.points_for(1))
            elif winner is None:
                ends = (scoring.loss, scoring.win)
            else:
                points = {entrant: scoring.win, DRAW: scoring.draw}.get(winner, scoring.loss)
                ends = (points, points)
            bounds[entrant] = [bounds[entrant][end] + ends[end] for end in (0, 1)]
    return bounds


def _rows(field: Field, entrants: Iterable[int]) -> int:
    return _union(1 << field.row[entrant] for entrant in entrants if entrant in field.row)


def _union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)
