"""Turn the matches of one Challonge stage into a stage of Tiltyard's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from core.errors import Refusal
from core.messages import gettext as _
from core.messages import ngettext
from exchange.challonge.brackets import bracket_games, renumbered
from exchange.challonge.export import ChallongeMatch, Export
from exchange.challonge.results import ResultReader
from exchange.challonge.scoring import scoring_of
from exchange.other_tools.reader.imported import ImportedGame, ImportedStage
from tournaments.formats.base import Format
from tournaments.formats.elimination import DoubleElimination
from tournaments.formats.options import MAX_ROUND_ROBIN
from tournaments.formats.pairings import Kind
from tournaments.formats.slots import Bracket, Slot, seed


@dataclass(frozen=True)
class StageReader:
    """Reads an export's stages. `withdrawn` are the entrants whom Challonge no longer pairs."""

    export: Export
    results: ResultReader
    withdrawn: Collection[int]

    def read(
        self,
        kind: type[Format],
        groups: Sequence[Sequence[ChallongeMatch]],
        seeded: Sequence[int],
        *,
        over: bool,
    ) -> ImportedStage:
        """Read a stage for entrants in seed order. One that is `over` drops unplayed matches."""
        seeds = {entrant: number for number, entrant in enumerate(seeded, start=1)}
        games: list[ImportedGame] = []
        for group, matches in enumerate(groups, start=1):
            own = renumbered(self._games(kind, matches, seeds, over), first=len(games) + 1)
            games += [replace(game, slot=replace(game.slot, group=group)) for game in own]
        if not kind.is_elimination:
            games = renumbered(sorted(games, key=lambda game: game.slot.round))
        slots = [game.slot for game in games]
        planned = max([self.export.swiss_rounds, *(match.round for match in groups[0])])
        meetings = Counter(frozenset(slot.sources) for slot in slots)
        options = self.options(
            kind,
            groups=len(groups),
            meetings=min(max(meetings.values(), default=1), 2),
            rounds=max((slot.round for slot in slots), default=1) if over else planned,
            third_place=any(slot.bracket is Bracket.THIRD_PLACE for slot in slots),
            second_final=any(slot.is_second_final for slot in slots),
        )
        return ImportedStage(options, seeded, games)

    def options(self, kind: type[Format], **given: object) -> Format:
        """Those of the given options that the format has, with the tournament's scoring."""
        scoring = scoring_of(self.export, kind, lowest_wins=self.results.lowest_wins)
        given["scoring"] = scoring.as_json()
        return kind.from_json({n: v for n, v in given.items() if n in kind.option_names})

    def _games(
        self,
        kind: type[Format],
        matches: Sequence[ChallongeMatch],
        seeds: Mapping[int, int],
        over: bool,
    ) -> list[ImportedGame]:
        if kind.is_elimination:
            double = kind is DoubleElimination
            twice = not self.export.grand_finals_modifier
            return bracket_games(matches, self.results, seeds, double=double, second_final=twice)
        games: list[ImportedGame] = []
        for match in sorted(matches, key=attrgetter("round", "id")):
            first, second = self.results.sides(match)
            if first and second and (match.complete or not over):
                if match.round < 1:
                    raise match.refusal(_("Match %(match)s: rounds start at 1."))
                sources = (seed(seeds[first]), seed(seeds[second]))
                games.append(self.results.game(match, Slot(len(games) + 1, match.round, sources)))
        if kind.is_swiss:
            return games + self._byes(matches, seeds, first=len(games) + 1)
        if len({source for game in games for source in game.slot.sources}) > MAX_ROUND_ROBIN:
            message = ngettext(
                "A round robin holds at most %(count)s entrant.",
                "A round robin holds at most %(count)s entrants.",
                MAX_ROUND_ROBIN,
            )
            raise Refusal(message % {"count": MAX_ROUND_ROBIN})
        return games

    def _byes(
        self, matches: Sequence[ChallongeMatch], seeds: Mapping[int, int], first: int
    ) -> list[ImportedGame]:
        """Give a bye to whoever alone is missing from a round, since Challonge lists no byes."""
        paired: dict[int, set[int]] = defaultdict(set)
        for match in matches:
            one, other = self.results.sides(match)
            if one and other:
                if paired[match.round] & {one, other}:
                    raise match.refusal(
                        _("Match %(match)s: one of its sides has another match in that round.")
                    )
                paired[match.round] |= {one, other}
        staying = set(seeds).difference(self.withdrawn)
        byes: list[ImportedGame] = []
        for number in sorted(paired, reverse=True):
            staying |= paired[number]
            if len(resting := staying - paired[number]) == 1:
                sources = (seed(seeds[resting.pop()]),)
                byes.append(ImportedGame(Slot(first + len(byes), number, sources, bye=Kind.BYE)))
        return byes
