"""A tournament held in memory, in which each entrant is their seed."""

from dataclasses import replace

from tournaments.formats.layout import lay_out
from tournaments.formats.play import play_out
from tournaments.formats.progress import Departure, FixtureState
from tournaments.formats.registry import parse_format
from tournaments.formats.result_cards import Entry, score
from tournaments.formats.state import derive


def favourite_wins(stage, slot, sides):
    return score(slot, sides, Entry(places=sides))


def at_random(rng):
    return lambda stage, slot, sides: score(
        slot, sides, Entry(places=rng.sample(range(1, len(sides) + 1), len(sides)))
    )


class Event:
    def __init__(self, field, format_name, *later, **options):
        stages = [parse_format(format_name, options), *map(parse_format, later)]
        self.facts = lay_out(stages, range(1, field + 1))

    @property
    def state(self):
        return derive(self.facts)

    @property
    def ready(self):
        return [p.sides for _, p in self.state.current.fixtures if p.state is FixtureState.READY]

    @property
    def places(self):
        return {row.entrant: row.place for row in self.state.places}

    def beat(self, winner, *losers):
        """Record a finishing order in the first fixture that these entrants have yet to play."""
        order = (winner, *losers)
        sides = next(sides for sides in self.ready if set(sides) == set(order))
        self.enter(sides, places=[order.index(side) + 1 for side in sides])

    def enter(self, sides, **entry):
        stage = self.state.current
        slot = next(
            s for s, p in stage.fixtures if p.sides == sides and p.state is FixtureState.READY
        )
        stage.facts.cards[slot.number] = score(slot, sides, Entry(**entry))

    def leave(self, entrant, disqualified=False):
        left = Departure(len(self.facts.departures), self.state.current.number, disqualified)
        self.facts = replace(self.facts, departures={**self.facts.departures, entrant: left})

    def finish(self, decide=favourite_wins):
        finished = play_out(self.facts, decide)
        self.facts = replace(self.facts, stages=[stage.facts for stage in finished.stages])
        return self

    def played(self, stage=1):
        return [(s, p) for s, p in self.state.stages[stage - 1].fixtures if p.card]
