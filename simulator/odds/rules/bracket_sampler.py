"""Single and double elimination, sampled."""

from dataclasses import replace

import numpy as np

from core.compiled import lean
from ratings.systems.history import Floats, Integers
from simulator.odds.rules.match_model import MatchModel, RatedField, match_chances
from simulator.odds.rules.sampler import Sampler
from simulator.odds.rules.stage_graph import StageGraph
from tournaments.formats.play import play_out
from tournaments.formats.result_cards import ResultCard
from tournaments.formats.slots import NOBODY, Slot
from tournaments.formats.state import Facts, TournamentState

# The columns of the table of open matches. A second final has the cell of the CHALLENGER, who
# forces it by winning the first.
START, FIRST, SECOND, BEST_OF, CHALLENGER = range(5)


def open_matches(graph: StageGraph) -> Integers:
    def line(slot: Slot) -> list[int]:
        final = slot.sources[0].slot
        challenger = graph.feed[graph.start[final] + 1] if slot.is_second_final else -1
        sides = graph.feed[graph.span(slot)]
        return [graph.start[slot.number], *sides, slot.best_of, challenger]

    return np.array([line(slot) for slot in graph.open], np.int64).reshape(-1, 5)


def any_ending(facts: Facts) -> TournamentState:
    """Play out one ending. Each exit of a bracket gives the same place in all of them."""
    return play_out(facts, lambda stage, slot, sides: ResultCard(tuple(sides), (1, 2)))


class BracketSampler(Sampler):
    def __init__(
        self, graph: StageGraph, field: RatedField, model: MatchModel, winners: dict[int, int]
    ) -> None:
        self.graph, self.field, self.model = graph, field, model
        self.matches = open_matches(graph)
        self.exits: list[int] = []

    def play(
        self, seeded: Integers, skills: Floats, generator: np.random.Generator
    ) -> tuple[Integers, Integers]:
        if not self.exits:
            self._learn_places(seeded[0])
        cells = self.graph.fresh_cells(seeded)
        luck = generator.random((len(cells), len(self.matches)))
        _play(self.model, self.matches, skills, luck, cells)
        places = np.tile(self.place_of_row, (len(cells), 1))
        np.put_along_axis(places, cells[:, self.exits], self.place_of_exit, axis=1)
        return cells, np.take_along_axis(places, seeded, axis=1)

    def _learn_places(self, seeded: Integers) -> None:
        stage, row = self.graph.stage, self.field.row
        entrant_in = [NOBODY, *self.field.entrants]
        alone = replace(stage.facts, seats=[entrant_in[seat] for seat in seeded])
        departures = {
            entrant: left._replace(stage=left.stage - stage.number + 1)
            for entrant, left in stage.departures.items()
        }
        (ended,) = any_ending(Facts([alone], departures)).stages
        # Those who forfeited together are in no exit, and keep the place that they have here.
        self.place_of_row = np.zeros(self.field.rows, np.int64)
        for line in ended.tables[1]:
            self.place_of_row[row[line.entrant]] = line.place
        occupants = self.graph.occupants(ended)
        self.exits = self.graph.exits()
        self.place_of_exit = self.place_of_row[[row[occupants[cell]] for cell in self.exits]]


class SingleEliminationSampler(BracketSampler):
    has_exact_odds = True


@lean
def _play(
    model: MatchModel, matches: Integers, skills: Floats, luck: Floats, cells: Integers
) -> None:
    for run in range(len(cells)):
        at, skill = cells[run], skills[run]
        for match in range(len(matches)):
            a, b = at[matches[match, FIRST]], at[matches[match, SECOND]]
            challenger = matches[match, CHALLENGER]
            if a == NOBODY or b == NOBODY:
                first_wins = b == NOBODY
            elif challenger >= 0 and at[challenger] != b:
                first_wins = False
            else:
                win, _ = match_chances(model, skill, a, b, matches[match, BEST_OF], False)
                first_wins = luck[run, match] < win
            start = matches[match, START]
            at[start], at[start + 1] = (a, b) if first_wins else (b, a)
