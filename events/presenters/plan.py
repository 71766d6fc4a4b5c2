"""What the planning page says of a plan as a whole."""

from datetime import datetime
from typing import NamedTuple

from events.models import Event
from events.planner.bounds import lower_bound
from events.planner.clock import moment_of
from events.planner.problem import end_of
from events.planner.waits import waits_of
from events.presenters.event import EventDisplay
from events.services.problems import agenda_of
from events.services.referees import referee_of


class PlanSummary(NamedTuple):
    matches: int
    start: datetime
    end: datetime
    longest_wait: int
    # How many minutes sooner another plan could end at the most. It is None unless all have a time.
    most_to_gain: int | None


def summary_of(display: EventDisplay, proven_bound: int) -> PlanSummary | None:
    """Sum up the matches to come. The solver has shown that none ends before `proven_bound`."""
    checked = display.draft_review
    if not (plan := checked.plan):
        return None
    is_sound, most_to_gain = not (checked.unplaced or checked.clashes), None
    problem = agenda_of(display.loaded, display.now).with_pins(display.loaded.latest).problem
    if is_sound and problem.games:
        most_to_gain = max(
            end_of(plan) - max(lower_bound(problem.with_overtime()).end, proven_bound), 0
        )
    start = min(placement.start for placement in plan.values())
    longest_wait = max(waits_of(checked.agenda.problem, plan), default=0) if is_sound else 0
    return PlanSummary(
        len(plan), moment_of(start), moment_of(end_of(plan)), longest_wait, most_to_gain
    )


def count_without_referee(display: EventDisplay) -> int:
    loaded = display.loaded
    if loaded.event.refereeing == Event.Refereeing.NONE:
        return 0
    to_come = (each for key, each in loaded.latest.items() if loaded.by_key[key].is_to_come)
    return sum(not referee_of(booking) for booking in to_come)
