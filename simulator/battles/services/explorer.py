"""Charts for the futures explorer. A worker draws each one, and its job's result is the cache."""

import hashlib
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from core.errors import Refusal
from core.stored import load
from jobs.models import Job, JobQuerySet
from simulator.battles.rules.explore import CHARTED_TURNS, PositionOutlook, look_up
from simulator.battles.rules.rules import Line
from simulator.battles.rules.scenario import Scenario
from simulator.battles.tasks import chart_futures

# Visitors without an account share one allowance.
MAX_CHARTS_UNDER_WAY = 2
KEEP_CHARTS = 200
KEEP_CHARTS_FOR = timedelta(days=7)


def outlooks(
    scenario: Scenario, line: Line, user: User | None
) -> tuple[PositionOutlook, dict[int, PositionOutlook]] | None:
    """The outlook after an unfinished line and that of each move; None until a worker has it."""
    digest = hashlib.sha256(scenario.model_dump_json().encode())
    keys = [digest.hexdigest()]
    for move in line:
        digest.update(bytes([move]))
        keys.append(digest.hexdigest())
    if earlier := _charts().filter(key__in=keys[-CHARTED_TURNS:], state=Job.State.DONE).only("key"):
        job = max(earlier, key=lambda job: keys.index(job.key))
        if found := look_up(load(list[PositionOutlook], job.result), line[keys.index(job.key) :]):
            return found
    _ask_for_chart(scenario, line, keys[-1], user)
    return None


def forget_old_charts(**kwargs: object) -> None:
    newest = list(_charts().order_by("-pk").values_list("pk", flat=True)[:KEEP_CHARTS])
    recent = {"pk__in": newest, "created_at__gt": timezone.now() - KEEP_CHARTS_FOR}
    _charts().exclude(state__in=Job.UNFINISHED).exclude(**recent).only("pk").delete()


def _ask_for_chart(scenario: Scenario, line: Line, key: str, user: User | None) -> None:
    earlier = chart_futures.jobs(key).exclude(state=Job.State.CANCELLED).defer("result").first()
    if earlier and earlier.state == Job.State.FAILED:
        earlier.delete()  # So that the next visit tries again.
        raise Refusal(earlier.error)
    if not earlier and _charts().unfinished().filter(user=user).count() < MAX_CHARTS_UNDER_WAY:
        chart_futures.enqueue(user=user, key=key, document=scenario.document(), line=list(line))


def _charts() -> JobQuerySet:
    return Job.objects.filter(task=chart_futures.name)
