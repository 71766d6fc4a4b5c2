"""A stored tournament, played at random."""

from collections import Counter
from contextlib import suppress

from core.errors import Refusal
from jobs.queue import announce
from jobs.runner import run_jobs_inline
from leagues.models import Match
from leagues.services import matches
from tests.tournaments.formats.chance import any_result
from tournaments import tasks
from tournaments.services import entries, fixtures, rounds, seeds, withdrawals


class Day:
    def __init__(self, event, rng):
        self.event, self.tournament, self.rng = event, event.tournament, rng

    def run(self, mishaps, expected_results):
        """Play to the end, with these mishaps at random moments."""
        moments = Counter(self.rng.randrange(expected_results + 1) for _ in range(mishaps))
        for step in range(5000):
            for _ in range(moments.pop(step, 0)):
                with suppress(Refusal):
                    self.mishap()
                self.event.check()
            if not self.go_on() and not moments:
                return
        raise AssertionError("It did not finish.")

    def go_on(self):
        if fixture := self.pick(self.tournament.fixtures.filter(state="ready")):
            fixtures.record_result(fixture, self.result_for(fixture))
        elif self.event.loaded.tournament.is_finished:
            return False
        elif self.event.pairs("draft"):
            rounds.publish_round(self.tournament, confirmed=True)
        elif job := tasks.start_pairing(self.tournament):
            with run_jobs_inline():
                announce([job])
        return True

    def mishap(self):
        entrant, other = (self.pick(self.tournament.entrants.all()) for _ in range(2))
        fixture = self.pick(self.tournament.fixtures.exclude(result=None))
        match = self.pick(Match.objects.filter(fixture__tournament=self.tournament))
        sure = {"confirmed": self.rng.random() < 0.85}
        choices = [
            lambda: withdrawals.withdraw(entrant, disqualify=self.rng.random() < 0.3, **sure),
            lambda: entries.enter(self.tournament, [f"Late {self.rng.random()}"], **sure),
            lambda: seeds.swap_seeds(entrant, other),
            lambda: rounds.unpublish_round(self.tournament, **sure),
        ]
        if gone := self.pick(self.tournament.entrants.exclude(left_order=None)):
            choices.append(lambda: withdrawals.reinstate(gone, **sure))
        if fixture:
            choices += [
                lambda: fixtures.record_result(fixture, self.result_for(fixture), **sure)
            ] * 4
            choices.append(lambda: fixtures.clear_result(fixture, **sure))
        if match:
            turn = matches.restore_match if match.is_void else matches.void_match
            choices += [lambda: turn(match, **sure)] * 2
        self.rng.choice(choices)()

    def result_for(self, fixture):
        return any_result(self.rng, fixture.slot, fixture.entrant_numbers)

    def pick(self, rows):
        found = list(rows.order_by("pk").values_list("pk", flat=True))
        return rows.get(pk=self.rng.choice(found)) if found else None
