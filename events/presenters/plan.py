"""What the planning page says of a plan as a whole."""

from datetime import datetime
from typing import NamedTuple

from events.models import Booking, Event
from events.planner.bounds import lower_bound
from events.planner.clock import moment_of
from events.planner.problem import end_of
from events.planner.waits import waits_of
from events.presenters.event import EventDisplay
from events.presenters.lines import TimetableLine
from events.services.planning import Proof
from events.services.problems import agenda_of
from events.services.publishing import changes_in_draft
from events.services.referees import referee_of


class PlanSummary(NamedTuple):
    matches: int
    start: datetime
    end: datetime
    longest_wait: int
    # How many minutes sooner another plan could end at the most. It is None unless all have a time.
    most_to_gain: int | None
    # Whether that is so only among plans that keep the likeliest clashes apart.
    is_guarded: bool


def summary_of(display: EventDisplay, proof: Proof | None) -> PlanSummary | None:
    """Sum up the matches to come, with what the solver has proved if that still holds."""
    checked = display.draft_review
    if not (plan := checked.plan):
        return None
    start, end = min(placement.start for placement in plan.values()), end_of(plan)
    summary = PlanSummary(len(plan), moment_of(start), moment_of(end), 0, None, is_guarded=False)
    if checked.unplaced or checked.clashes:
        return summary
    unpinned = agenda_of(display.loaded, display.now)
    problem = unpinned.with_pins(display.loaded.latest).problem
    bound = lower_bound(problem.with_overtime()).end
    # What holds without pins holds with them, unless one uses a court that its game had not.
    only_narrows = problem.games == unpinned.problem.games
    proven = {problem.fingerprint, only_narrows and unpinned.problem.fingerprint}
    if proof and proof.fingerprint in proven and proof.bound > bound:
        bound, summary = proof.bound, summary._replace(is_guarded=proof.is_guarded)
    longest_wait = max(waits_of(checked.agenda.problem, plan), default=0)
    # A plan that ends before its bound has been overtaken by the day.
    return summary._replace(
        longest_wait=longest_wait, most_to_gain=end - bound if end >= bound else None
    )


def count_without_referee(display: EventDisplay) -> int:
    loaded = display.loaded
    if loaded.event.refereeing == Event.Refereeing.NONE:
        return 0
    to_come = (each for key, each in loaded.latest.items() if loaded.by_key[key].is_to_come)
    return sum(not referee_of(booking) for booking in to_come)


def moves_in_draft(display: EventDisplay) -> list[tuple[TimetableLine, Booking]]:
    """List each match that the draft moves, as people now see it, with its new booking."""
    moved, draft = set(changes_in_draft(display.loaded).moved), display.loaded.latest
    return [(line, draft[line.fixture.key]) for line in display.booked if line.fixture in moved]
