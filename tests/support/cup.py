"""A stored tournament, driven through the services by its entrants' names."""

from leagues.models import Match
from leagues.services.courts import courts_named
from tournaments.formats.registry import parse_format
from tournaments.formats.result_cards import Entry
from tournaments.services.fixtures import record_result
from tournaments.services.loading import load
from tournaments.services.organising import create_tournament, start_tournament

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"]


def names(count):
    return [*NAMES, *(f"Seed {seed}" for seed in range(len(NAMES) + 1, count + 1))][:count]


class Cup:
    def __init__(self, tournament):
        self.tournament = tournament

    @classmethod
    def planned(cls, discipline, field, format_name="single_elimination", *later, **options):
        settings = {"seeding": "manual"} | options.pop("settings", {})
        stages = [parse_format(format_name, options), *map(parse_format, later)]
        entrants = names(field) if isinstance(field, int) else field
        return cls(create_tournament(discipline, "Cup", stages, entrants=entrants, **settings))

    def start(self, confirmed=False):
        start_tournament(self.tournament, confirmed=confirmed)
        return self

    @property
    def loaded(self):
        self.tournament.refresh_from_db()
        return load(self.tournament)

    @property
    def field(self):
        return [entrant.name for entrant in self.loaded.field]

    @property
    def places(self):
        return {entrant.name: entrant.place for entrant in self.loaded.field}

    @property
    def ready(self):
        return self.pairs("ready")

    def pairs(self, state):
        return [sides for sides, fixture in self._fixtures() if fixture.state == state]

    def table(self, stage=1, group=1):
        loaded = self.loaded
        rows = loaded.state.stages[stage - 1].tables[group]
        return [loaded.entrants[row.entrant].name for row in rows]

    def court(self, name):
        [court] = courts_named(self.tournament.league, [name])
        return court

    def entrant(self, name):
        return next(entrant for entrant in self.loaded.entrants.values() if entrant.name == name)

    def fixture(self, *between):
        """The first that these have yet to play, or else the first that they played."""
        found = [fixture for sides, fixture in self._fixtures() if set(sides) == set(between)]
        return min(found, key=lambda fixture: fixture.state != "ready")

    def enter(self, *between, confirmed=False, **entry):
        return record_result(self.fixture(*between), Entry(**entry), confirmed=confirmed)

    def beat(self, *order, confirmed=False):
        sides = [entrant.name for entrant in self.fixture(*order).load_entrants()]
        return self.enter(*order, places=[order.index(s) + 1 for s in sides], confirmed=confirmed)

    def play_ready(self):
        """The better seed wins whatever can be played now."""
        for fixture in self.loaded.fixtures.values():
            if fixture.state == "ready":
                record_result(fixture, Entry(places=fixture.entrant_numbers))

    def finish(self):
        while self.ready:
            self.play_ready()
        return self

    def check(self):
        """What is stored equals a fresh derivation, and the standing matches are its results."""
        loaded = self.loaded
        state = loaded.state
        derived = {(s.number, slot.number): p for s in state.stages for slot, p in s.fixtures}
        assert {key: fixture.progress for key, fixture in loaded.fixtures.items()} == derived
        assert loaded.tournament.is_finished == state.finished
        places = {row.entrant: row.place for row in state.places} if state.finished else {}
        assert {e.number: e.place for e in loaded.field if e.place} == places
        standing = (
            Match.objects.standing().filter(fixture__tournament=self.tournament).with_players()
        )
        played = {
            fixture.match_id: fixture
            for fixture in loaded.fixtures.values()
            if fixture.card and fixture.card.outcome.was_played
        }
        assert {match.pk for match in standing} == set(played)
        assert not Match.objects.standing().filter(event=self.tournament.name, fixture=None)
        entrant_of = dict(self.tournament.members.values_list("player", "entrant__number"))
        for match in standing:
            card = played[match.pk].card
            told = {entrant_of[side.members[0].player_id]: side.place for side in match.sides}
            assert told == {e: p for e, p in zip(card.entrants, card.places, strict=True) if p}
            assert match.fixtures.get() == played[match.pk]

    def _fixtures(self):
        loaded = self.loaded
        return [
            (tuple(loaded.entrants[side].name for side in fixture.entrant_numbers), fixture)
            for _, fixture in sorted(loaded.fixtures.items())
        ]
