"""Finding a scenario or a run by its key, for those who may see it."""

from functools import wraps

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from accounts.access import View
from leagues.access import enter
from simulator.battles.rules.builtin import SLUGS
from simulator.models import BattleRun, SavedScenario

Source = SavedScenario | BattleRun


def with_source(view: View) -> View:
    """Give a view the scenario or run that `<slug:key>` or `<slug:run_key>` names in its URL."""

    @wraps(view)
    def guarded(request: HttpRequest, key: str = "", run_key: str = "") -> HttpResponseBase:
        source = _find(key, run_key)
        if source.league:
            enter(request, source.league)
        return view(request, source)

    return guarded


def _find(key: str, run_key: str) -> Source:
    if run_key:
        runs = BattleRun.objects.select_related("saved__league", "job")
        return get_object_or_404(runs, key=run_key)
    if key in SLUGS:
        return SavedScenario.builtin(key)
    return get_object_or_404(SavedScenario.objects.select_related("league"), key=key)
