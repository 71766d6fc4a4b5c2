"""A tournament read from another tool's file, as the facts that Tiltyard keeps of its own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from core.errors import Refusal
from leagues.rules.names import MAX_NAME_LENGTH, name_key, tidy_name
from tournaments.formats.options import MAX_ENTRANTS, Format, Options
from tournaments.formats.progress import Departure, Departures
from tournaments.formats.result_cards import ResultCard
from tournaments.formats.rounds import described
from tournaments.formats.slots import Seat, Slot
from tournaments.formats.state import Facts, StageFacts, TournamentState, derive

MAX_GAMES = 25_000


@dataclass(frozen=True, slots=True)
class ImportedGame:
    """A fixture with whatever the file says of its result, and its id if the file gives one."""

    slot: Slot
    card: ResultCard | None = None
    played_at: datetime | None = None
    rated: bool = True
    match_id: int | None = None


@dataclass(frozen=True)
class ImportedStage:
    options: Options
    seats: Sequence[Seat]
    games: Sequence[ImportedGame]

    @property
    def facts(self) -> StageFacts:
        slots = described([game.slot for game in self.games], self.options)
        cards = {game.slot.number: game.card for game in self.games if game.card}
        return StageFacts(self.options, self.seats, slots, cards)


class Played(NamedTuple):
    stage: int
    slot: int
    at: datetime
    rated: bool


@dataclass(frozen=True)
class Imported:
    """Entrants are numbered from 1, in seed order. `source` is the same for every export of it.

    `notes` tell the organiser of anything that did not carry over as it was. Unless `has_id`, the
    source is made from the contents, and `misread_sources` are those of the same bytes in other
    encodings.
    """

    name: str
    source: str
    entrants: Sequence[str]
    stages: Sequence[ImportedStage]
    departures: Departures = field(default_factory=dict)
    notes: list[str] = field(default_factory=list, compare=False)
    has_id: bool = False
    misread_sources: frozenset[str] = field(default=frozenset(), compare=False)

    def __post_init__(self) -> None:
        if not any(len(game.slot.sources) == 2 for game in self.stages[0].games):
            raise Refusal("Nobody has been paired yet. Import a tournament once it has started.")
        if sum(len(stage.games) for stage in self.stages) > MAX_GAMES:
            raise Refusal(f"A tournament of over {MAX_GAMES:,} matches cannot be imported.")
        for derived in self.state.stages:
            if any(derived.progress[slot].card is None for slot in derived.facts.cards):
                raise Refusal("A result does not follow from the matches before it.")

    @cached_property
    def state(self) -> TournamentState:
        return derive(self.facts)

    @cached_property
    def facts(self) -> Facts:
        return Facts([stage.facts for stage in self.stages], self.departures)

    def in_order_played(self, now: datetime) -> list[Played]:
        """Every result, by its time. Without one, a result takes that of the result before it.

        A file may stamp a match with the time of a later correction, so none is put after a match
        that had to wait for it. Only within a round robin can matches be played in any order.
        """
        times = [game.played_at for stage in self.stages for game in stage.games if game.played_at]
        clock = min(times, default=now)
        results = [
            (number, game, clock := game.played_at or clock)
            for number, stage in enumerate(self.stages, start=1)
            for game in stage.games
            if game.card
        ]
        ahead: dict[int, dict[int, datetime]] = defaultdict(dict)
        played = []
        for number, game, at in reversed(results):
            entrants = game.card.entrants if game.card else ()
            in_any_order = self.stages[number - 1].options.format is Format.ROUND_ROBIN
            waiting = range(number + in_any_order, len(self.stages) + 1)
            at = min([at, *(ahead[e][s] for e in entrants for s in waiting if s in ahead[e])])
            for entrant in entrants:
                ahead[entrant][number] = min(at, ahead[entrant].get(number, at))
            played.append(Played(number, game.slot.number, at, game.rated))
        return sorted(played, key=lambda result: (result.at, result.stage, result.slot))


def tournament_name(given: str) -> str:
    return tidy_name(given.strip()[:MAX_NAME_LENGTH] or "Imported tournament")


def name_notes(given: str) -> list[str]:
    cut = len(given.strip()) > MAX_NAME_LENGTH
    return [f"The tournament’s name is cut to {MAX_NAME_LENGTH} characters."] if cut else []


def withdrawals(entrants: Sequence[int]) -> Departures:
    return {entrant: Departure(turn, 1) for turn, entrant in enumerate(entrants, start=1)}


def entrant_names(given: Sequence[str]) -> list[str]:
    """Tidy names, of which no two would be the same player."""
    if len(given) > MAX_ENTRANTS:
        raise Refusal(f"A tournament has at most {MAX_ENTRANTS:,} entrants.")
    names: dict[str, str] = {}
    for number, typed in enumerate(given, start=1):
        try:
            name = tidy_name(typed)
        except Refusal as refusal:
            raise Refusal(f"Entrant {number}: {refusal.message}") from None
        if name_key(name) in names:
            raise Refusal(f"Two entrants are named {name}. Tell them apart in the file.")
        names[name_key(name)] = name
    return list(names.values())
