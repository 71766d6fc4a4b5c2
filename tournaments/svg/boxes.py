"""A fixture as people read it: a line for each side, with a name or where one will come from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tournaments.formats.base import Format
from tournaments.formats.match_numbers import match_numbers
from tournaments.formats.pairings import Kind
from tournaments.formats.progress import Departure, FixtureProgress, FixtureState
from tournaments.formats.result_cards import Outcome, ResultCard
from tournaments.formats.scoring import show_number
from tournaments.formats.slots import NOBODY, Occupant, Qualifier, Slot, Source
from tournaments.formats.state import StageState
from tournaments.formats.titles import group_name

_OUTCOMES = {
    Outcome.WALKOVER: "Walkover",
    Outcome.RETIRED: "Retired",
    Outcome.DOUBLE_FORFEIT: "Double forfeit",
}
BYES = {
    Kind.BYE: "Bye",
    Kind.FULL_BYE: "Full-point bye",
    Kind.HALF_BYE: "Half-point bye",
    Kind.ZERO_BYE: "Sits out",
}


@dataclass(frozen=True, slots=True)
class BoxLine:
    """One side. Without an entrant, `name` says who will take the line, or that nobody will."""

    entrant: Occupant
    name: str
    seed: int | None = None
    score: str = ""
    place: int | None = None
    won: bool = False
    lost: bool = False
    # Those who are about to play for the line.
    contenders: tuple[str, ...] = ()
    # In heats, one who has withdrawn or been disqualified. `name` says which.
    has_left: bool = False


@dataclass(frozen=True, slots=True)
class Box:
    slot: Slot
    progress: FixtureProgress
    label: str
    lines: tuple[BoxLine, ...]
    # The match's number, which a bye lacks.
    number: int | None

    @property
    def note(self) -> str:
        return note_on(self.progress.card)

    @property
    def sentence(self) -> str:
        """The whole box in words."""
        card = self.progress.card
        if card is None or not card.finishers:
            text = " v ".join(line.name for line in self.lines)
        elif len(self.lines) > 2:
            placed = sorted((line.place, line.name) for line in self.lines if line.place)
            text = ", ".join(f"{ordinal(place)} {name}" for place, name in placed)
        else:
            first, second = sorted(self.lines, key=lambda line: not line.won)
            score = f" {first.score}–{second.score}" if card.scores else ""
            text = f"{first.name} {'beat' if first.won else 'drew with'} {second.name}{score}"
            card = card.in_order(card.finishers) if card.games else card
        note = note_on(card)
        return f"{text} ({note.lower()})" if note else text


class Boxes:
    """Makes the boxes of one stage. `before` is the stage that its qualifiers come from."""

    def __init__(
        self,
        stage: StageState,
        names: Mapping[int, str],
        before: StageState | None = None,
        numbers: Mapping[int, int] | None = None,
    ) -> None:
        self.stage, self.names = stage, names
        self.numbers = match_numbers([stage])[stage.number] if numbers is None else numbers
        self.seeds = {entrant: seed for seed, entrant in enumerate(stage.seeded, start=1)}
        self.follows_groups = before is not None and before.facts.options.groups > 1
        self.noun = "Heat" if stage.facts.options.is_heats else "Match"

    def of(self, number: int) -> Box:
        slot, progress = self.stage.fixtures[number - 1]
        sides = zip(progress.sides, slot.sources, strict=True)
        lines = [self._line(slot, progress, side, source) for side, source in sides]
        if slot.bye:
            lines.append(BoxLine(NOBODY, BYES[slot.bye]))
        shown = None if progress.state is FixtureState.BYE else self.numbers.get(number, number)
        return Box(slot, progress, f"{self.noun} {shown}" if shown else "Bye", tuple(lines), shown)

    def _line(
        self, slot: Slot, progress: FixtureProgress, side: Occupant, source: Source
    ) -> BoxLine:
        if side:
            options, name = self.stage.facts.options, self.names[side]
            line = line_of(options, slot, progress, side, name, self.seeds[side])
            left = self.stage.departures.get(side) if side in self.stage.gone else None
            return _marked(line, left) if left and options.is_heats else line
        if side == NOBODY:
            return BoxLine(side, "Bye")
        source = self._past_byes(source)
        feeder = self.stage.progress.get(source.slot)
        playing = feeder.entrants if feeder and feeder.state is FixtureState.READY else ()
        return BoxLine(side, self._origin(source), contenders=tuple(self.names[e] for e in playing))

    def _past_byes(self, source: Source) -> Source:
        while source.slot:
            feeder, progress = self.stage.fixtures[source.slot - 1]
            if progress.state is not FixtureState.BYE:
                break
            source = feeder.sources[progress.sides.index(None)]
        return source

    def _origin(self, source: Source) -> str:
        if not source.slot:
            seat = self.stage.facts.seats[source.place - 1]
            assert isinstance(seat, Qualifier)
            table = f"group {group_name(seat.group)}" if self.follows_groups else "the stage before"
            return f"{ordinal(seat.place)} in {table}"
        if self.noun == "Heat":
            return f"{ordinal(source.place)} in heat {self.numbers[source.slot]}"
        return f"{'Winner' if source.place == 1 else 'Loser'} of {self.numbers[source.slot]}"


def line_of(
    options: Format,
    slot: Slot,
    progress: FixtureProgress,
    entrant: int,
    name: str,
    seed: int | None = None,
) -> BoxLine:
    card = progress.card
    if card is None:
        return BoxLine(entrant, name, seed)
    index = card.entrants.index(entrant)
    place = card.places[index]
    won = entrant in progress.order[: slot.through] if slot.through else entrant == card.winner
    score = _score(card, index, is_chess=options.has_colours)
    return BoxLine(entrant, name, seed, score, place, won, not won and place != 1)


def _marked(line: BoxLine, left: Departure) -> BoxLine:
    status = "disqualified" if left.disqualified else "withdrawn"
    return replace(line, name=f"{line.name} ({status})", has_left=True)


def note_on(card: ResultCard | None) -> str:
    """How a match went, where its score does not say."""
    if card is None:
        return ""
    games = ", ".join("–".join(map(show_number, game)) for game in card.games)
    return ", ".join(filter(None, [games, _OUTCOMES.get(card.outcome)]))


def _score(card: ResultCard, index: int, *, is_chess: bool) -> str:
    score = card.scores[index] if card.scores else None
    if score is not None:
        return show_number(score)
    if len(card.entrants) > 2:
        return ""
    if card.outcome.was_played:
        won, lost = ("1", "0") if is_chess else ("W", "L")
        return "½" if card.winner is None else won if card.places[index] == 1 else lost
    return "w/o" if card.places[index] == 1 else "–"


def ordinal(number: int) -> str:
    last_digit = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last_digit, 'th') }"
