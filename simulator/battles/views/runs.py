"""A run: its progress, and then its answer."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.errors import NeedsConfirmation
from core.forms import is_confirmed
from simulator.battles.presenters.answers import answer_context, same_run_url
from simulator.battles.rules.position_graph import BUDGET
from simulator.battles.services.runs import cancel_run, may_cancel
from simulator.battles.views.access import with_source
from simulator.battles.views.replays import replay_context
from simulator.models import BattleRun


@with_source
def run_page(request: HttpRequest, run: BattleRun) -> HttpResponse:
    answer = answer_context(run)
    context = {
        "run": run,
        "source": run,
        "scenario": run.scenario,
        "budget": BUDGET,
        "same_run_url": same_run_url(run),
        "is_outdated": run.scenario != run.source.scenario,
        "may_cancel": may_cancel(request.user, run),
        "answer_template": f"simulator/battles/answers/{run.method}.html" if answer else "",
        **answer,
    }
    if line := answer.get("line"):
        context |= replay_context(request, run.scenario, line, opening_turn=len(line))
    return render(request, "simulator/battles/run.html", context)


@login_required
@require_POST
@with_source
def cancel(request: HttpRequest, run: BattleRun) -> HttpResponse:
    if not may_cancel(request.user, run):
        raise PermissionDenied(_("Only the person who started a run can cancel it."))
    if run.is_under_way and not is_confirmed(request):
        raise NeedsConfirmation(_("Stop this run? It cannot be resumed, only started afresh."))
    cancel_run(run)
    return redirect(run)
