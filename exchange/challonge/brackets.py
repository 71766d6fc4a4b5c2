"""Rebuild the bracket that Challonge drew, with its own byes and drop-downs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from core.errors import Refusal
from core.messages import gettext as _
from exchange.challonge.export import ChallongeMatch
from exchange.challonge.results import ResultReader
from exchange.other_tools.reader.imported import ImportedGame
from tournaments.formats.slots import Bracket, Slot, Source, loser_of, seed, winner_of

Round = tuple[Bracket, int]


def bracket_games(
    matches: Sequence[ChallongeMatch],
    results: ResultReader,
    seeds: Mapping[int, int],
    *,
    double: bool,
    second_final: bool,
) -> list[ImportedGame]:
    """Return one bracket's games, numbered from 1. `seeds` has each entrant's seed in the stage."""
    draw = _GameCollector(results, seeds)
    rounds = _double_rounds(matches, results) if double else _single_rounds(matches, results)
    for (bracket, number), members in rounds.items():
        for match in members:
            draw.add(match, bracket, number)
    if double:
        draw.complete_finals(second_final)
    draw.check_one_champion()
    return _in_order_of_play(draw.games)


def renumbered(games: Sequence[ImportedGame], first: int = 1) -> list[ImportedGame]:
    """Number the games in their given order."""
    numbers = {0: 0} | {game.slot.number: number for number, game in enumerate(games, first)}
    moved = []
    for game in games:
        sources = tuple(Source(numbers[feeder], place) for feeder, place in game.slot.sources)
        slot = replace(game.slot, number=numbers[game.slot.number], sources=sources)
        moved.append(replace(game, slot=slot))
    return moved


def _upper_rounds(
    matches: Sequence[ChallongeMatch], results: ResultReader, bracket: Bracket
) -> tuple[dict[Round, list[ChallongeMatch]], list[ChallongeMatch]]:
    """Split the matches above round 0 into the rounds between the unbeaten, and the rest.

    Challonge gives a grand final no mark of its own. It is told by having a side that has lost.
    """
    rounds: dict[Round, list[ChallongeMatch]] = defaultdict(list)
    others = []
    lower = {match.id for match in matches if match.round < 0}
    beaten: set[int] = set()
    for match in sorted((m for m in matches if m.round > 0), key=lambda m: (m.round, m.id)):
        sides = {side for side in results.sides(match) if side}
        if sides & beaten or any(as_loser or feeder in lower for feeder, as_loser in match.links):
            others.append(match)
            lower.add(match.id)
        else:
            rounds[bracket, match.round].append(match)
            beaten |= sides - {results.winner(match)} if match.complete else set()
    if not rounds:
        raise Refusal(_("The bracket has no first round."))
    return rounds, others


def _single_rounds(
    matches: Sequence[ChallongeMatch], results: ResultReader
) -> dict[Round, list[ChallongeMatch]]:
    rounds, others = _upper_rounds(matches, results, Bracket.MAIN)
    others += [match for match in matches if match.round <= 0]
    if len(others) > 1:
        raise Refusal(
            _("Of matches between beaten entrants, only one for third place can be kept.")
        )
    return rounds | {(Bracket.THIRD_PLACE, max(rounds)[1]): others}


def _double_rounds(
    matches: Sequence[ChallongeMatch], results: ResultReader
) -> dict[Round, list[ChallongeMatch]]:
    rounds, finals = _upper_rounds(matches, results, Bracket.WINNERS)
    for match in sorted((m for m in matches if m.round <= 0), key=lambda m: (-m.round, m.id)):
        if not match.round:
            raise match.refusal(_("Match %(match)s: a double elimination has no round 0."))
        rounds[Bracket.LOSERS, -match.round].append(match)
    if len(finals) > 2:
        raise finals[0].refusal(
            _("Match %(match)s: a side that has lost is back in the winners’ bracket.")
        )
    return rounds | {(Bracket.FINAL, n): [match] for n, match in enumerate(finals, start=1)}


@dataclass
class _GameCollector:
    """Collects games, each after those that feed it."""

    results: ResultReader
    seeds: Mapping[int, int]
    games: list[ImportedGame] = field(default_factory=list)
    numbers: dict[int | None, int] = field(default_factory=dict)
    latest: dict[int, ImportedGame] = field(default_factory=dict)
    taken: set[Source] = field(default_factory=set)

    def add(self, match: ChallongeMatch, bracket: Bracket, round_number: int) -> None:
        number = len(self.games) + 1
        sides = self.results.sides(match)
        if (bracket, round_number) == (Bracket.FINAL, 2):
            sources = [loser_of(number - 1), winner_of(number - 1)]
        else:
            sources = [self._source(match, *side) for side in zip(sides, match.links, strict=True)]
            if bracket is Bracket.FINAL:
                # Whether a second final is played depends on the unbeaten side being first.
                sources.sort(key=self._has_lost)
        slot = Slot(number, round_number, tuple(sources), bracket, through=1)
        game = self.results.game(match, slot)
        self.games.append(game)
        self.numbers[match.id] = number
        self.latest |= {side: game for side in sides if side}

    def complete_finals(self, second_final: bool) -> None:
        """Add a second final that may yet be needed, or a bye in place of a skipped first one."""
        last, number = self.games[-1], len(self.games) + 1
        if last.slot.bracket is not Bracket.FINAL:
            top = max(g.slot.number for g in self.games if g.slot.bracket is Bracket.WINNERS)
            nobody = Source(top, 3)
            self.games.append(
                ImportedGame(Slot(number, 1, (winner_of(top), nobody), Bracket.FINAL))
            )
        elif second_final and last.slot.round == 1 and not self._is_upset(last):
            sources = (loser_of(number - 1), winner_of(number - 1))
            self.games.append(ImportedGame(Slot(number, 2, sources, Bracket.FINAL, through=1)))

    def check_one_champion(self) -> None:
        upper = (Bracket.MAIN, Bracket.WINNERS)
        winners = {winner_of(g.slot.number) for g in self.games if g.slot.bracket in upper}
        if len(winners - self.taken) > 1:
            raise Refusal(_("Matches are missing: the bracket does not lead to one final."))

    def _source(
        self, match: ChallongeMatch, entrant: int | None, link: tuple[int | None, bool]
    ) -> Source:
        source = self._path_of(match, entrant) if entrant else self._linked(match, *link)
        if source in self.taken:
            raise match.refusal(
                _("Match %(match)s: one of its sides goes on to another match as well.")
            )
        self.taken.add(source)
        return source

    def _path_of(self, match: ChallongeMatch, entrant: int) -> Source:
        before = self.latest.get(entrant)
        if before is None:
            return seed(self.seeds[entrant])
        if before.card is None or before.card.winner is None:
            raise match.refusal(
                _("Match %(match)s: one of its sides comes from a match that has no winner.")
            )
        return (winner_of if before.card.winner == entrant else loser_of)(before.slot.number)

    def _linked(self, match: ChallongeMatch, feeder: int | None, as_loser: bool) -> Source:
        if feeder not in self.numbers:
            raise match.refusal(_("Match %(match)s: one of its sides comes from no earlier match."))
        return (loser_of if as_loser else winner_of)(self.numbers[feeder])

    def _is_upset(self, final: ImportedGame) -> bool:
        unbeaten = self.games[final.slot.sources[0].slot - 1].card
        return bool(final.card and unbeaten and final.card.winner != unbeaten.winner)

    def _has_lost(self, source: Source) -> bool:
        from_losers = source.slot and self.games[source.slot - 1].slot.bracket is Bracket.LOSERS
        return bool(from_losers) or source == loser_of(source.slot)


def _in_order_of_play(games: Sequence[ImportedGame]) -> list[ImportedGame]:
    """Sort the games so that each round comes as soon as the rounds that feed it are over."""
    round_of = {game.slot.number: (game.slot.bracket, game.slot.round) for game in games}
    depth: dict[Round, int] = defaultdict(int)
    for game in games:
        own = round_of[game.slot.number]
        feeders = {round_of[feeder] for feeder, _place in game.slot.sources if feeder} - {own}
        depth[own] = max([depth[own], *(depth[feeder] + 1 for feeder in feeders)])

    def turn(game: ImportedGame) -> tuple[int, bool]:
        return depth[round_of[game.slot.number]], game.slot.bracket is not Bracket.THIRD_PLACE

    return renumbered(sorted(games, key=turn))
