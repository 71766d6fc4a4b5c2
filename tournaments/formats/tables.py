"""The order of the entrants in one group of a stage, whatever its format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from leagues.rules.results import competition_ranks
from tournaments.formats.options import Format, Options
from tournaments.formats.pairings import Kind, Pairing
from tournaments.formats.progress import OPEN_STATES, FixtureProgress, FixtureState
from tournaments.formats.slots import NOBODY, Bracket, Slot, loser_of
from tournaments.formats.standings import Standing, standings

Fixtures = Sequence[tuple[Slot, FixtureProgress]]

_DEPTH = {Bracket.LOSERS: 1, Bracket.FINAL: 2}


@dataclass(frozen=True, slots=True)
class TableRow:
    """A line of a table. Round robins and Swiss have a `standing`, and heats have `points`."""

    entrant: int
    place: int
    # Still has a knock-out fixture to play, so that the place says nothing yet.
    still_in: bool = False
    points: float | None = None
    standing: Standing | None = None


def table(
    options: Options, entrants: Sequence[int], fixtures: Fixtures, disqualified: set[int]
) -> list[TableRow]:
    """Best first. Those who share a place stay in seed order, and the disqualified come last."""
    if options.format.has_standings:
        rows = _by_standings(options, entrants, fixtures)
    elif options.format is Format.HEATS:
        rows = _by_heats(options, entrants, fixtures)
    else:
        rows = _by_exit(entrants, fixtures)
    return ranked(rows, [(row.entrant in disqualified, row.place) for row in rows])


def ranked(rows: Sequence[TableRow], keys: Sequence[Any]) -> list[TableRow]:
    """The rows from the lowest key up, with places to match."""
    placed = zip(rows, competition_ranks(keys), strict=True)
    return sorted(
        (row if row.place == place else replace(row, place=place) for row, place in placed),
        key=lambda row: row.place,
    )


def pairings_of(fixtures: Iterable[tuple[Slot, FixtureProgress]]) -> list[Pairing]:
    """Published two-sided fixtures, as standings and Swiss pairing read them."""
    return [
        _pairing(slot, progress)
        for slot, progress in fixtures
        if progress.state is not FixtureState.DRAFT
        and None not in progress.sides
        and len(progress.entrants) == len(slot.sources)
    ]


def _pairing(slot: Slot, progress: FixtureProgress) -> Pairing:
    if progress.state is FixtureState.BYE:
        return Pairing(slot.round, progress.entrants[0], kind=slot.bye or Kind.BYE)
    first, second = progress.entrants
    card = progress.card
    if card is None:
        return Pairing(slot.round, first, second)
    if not card.outcome.was_played:
        return Pairing(slot.round, first, second, Kind.FORFEIT, card.winner)
    scores = games = None
    if card.scores:
        scores = (card.scores[0] or 0, card.scores[1] or 0)
        if card.games or slot.best_of > 1:
            games, scores = (int(scores[0]), int(scores[1])), None
    if card.games:
        scores = (sum(game[0] for game in card.games), sum(game[1] for game in card.games))
    return Pairing(slot.round, first, second, Kind.PLAYED, card.winner, scores, games)


def _by_standings(options: Options, entrants: Sequence[int], fixtures: Fixtures) -> list[TableRow]:
    lines = standings(
        entrants, pairings_of(fixtures), options.scoring, swiss=options.format.is_swiss
    )
    return [TableRow(line.entrant, line.place, points=line.points, standing=line) for line in lines]


def _by_exit(entrants: Sequence[int], fixtures: Fixtures) -> list[TableRow]:
    """The later an entrant's last fixture, the better, and its winner comes before its loser."""
    drops_to = {source: slot for slot, _ in fixtures for source in slot.sources}
    reached: dict[int, tuple[int, ...]] = {}
    still_in = set()
    for slot, progress in fixtures:
        if progress.state in OPEN_STATES:
            still_in.update(progress.entrants)
        winner = progress.in_place(1)
        # After a double forfeit nobody drops, but both rank as if they had, and lost again.
        last = drops_to.get(loser_of(slot.number), slot) if winner == NOBODY else slot
        depth = (_DEPTH.get(last.bracket, 0), last.round, last.bracket is not Bracket.THIRD_PLACE)
        for entrant in progress.entrants:
            reached[entrant] = (*depth, entrant == winner)
    rows = [TableRow(entrant, 0, entrant in still_in) for entrant in entrants]
    keys = [() if e in still_in else tuple(-step for step in reached[e]) for e in entrants]
    return ranked(rows, keys)


def _by_heats(options: Options, entrants: Sequence[int], fixtures: Fixtures) -> list[TableRow]:
    """Knock-out heats rank by the round reached and the place in it, and all heats by points.

    Level points go to whoever has the better best place, then second-best, and so on.
    """
    places: dict[int, list[int]] = {entrant: [] for entrant in entrants}
    last_heat: dict[int, tuple[int, int]] = {}
    still_in = set()
    no_place = len(entrants) + 1
    for slot, progress in fixtures:
        for entrant, place in heat_places(progress).items():
            last_heat[entrant] = (-slot.round, place or no_place)
            if place:
                places[entrant].append(place)
        if progress.state in OPEN_STATES and not options.rounds:
            still_in.update(progress.entrants)
    points = {entrant: sum(map(options.points_for, places[entrant])) for entrant in entrants}
    keys = [
        (() if options.rounds else last_heat[e], -points[e], (*sorted(places[e]), no_place))
        for e in entrants
    ]
    return ranked([TableRow(e, 0, e in still_in, points[e]) for e in entrants], keys)


def heat_places(progress: FixtureProgress) -> dict[int, int | None]:
    card = progress.card
    if card is None:
        return dict.fromkeys(progress.entrants, 1 if progress.state is FixtureState.BYE else None)
    if card.outcome.was_played:
        return dict(zip(card.entrants, card.places, strict=True))
    return {entrant: 1 if entrant == card.winner else None for entrant in card.entrants}
