"""Simulated tournaments: setting one up, playing it on, and replaying its battles."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.authentication import account_of
from core.forms import posted, refusals_on
from leagues.access import league_view, row_view
from leagues.models import League, Match, Role
from simulator.battles.services.scenarios import builtin_scenarios, listed_scenarios
from simulator.battles.views.replays import replay_context
from simulator.models import Simulation
from simulator.simulations.forms import SimulationForm
from simulator.simulations.presenters import award_of
from simulator.simulations.services import next_round, start_simulation, stop_waiting
from simulator.simulations.tasks import play_later
from tournaments.models import Fixture, Tournament
from tournaments.views.shared import tournament_view

SCENARIOS_OFFERED = 100


@league_view(Role.ORGANISER)
def new_simulation(request: HttpRequest, league: League) -> HttpResponse:
    scenarios = [*listed_scenarios(request.user)[:SCENARIOS_OFFERED], *builtin_scenarios()]
    form = SimulationForm(scenarios, posted(request))
    if form.is_valid():
        with refusals_on(form):
            sides = form.sides()
            tournament = start_simulation(
                league,
                form.cleaned_data["name"],
                form.stages(len(sides)),
                sides,
                form.rules(),
                account_of(request),
                waits=form.cleaned_data["waits"],
            )
            return redirect(tournament)
    return render(request, "simulator/simulations/new.html", {"form": form})


@require_POST
@tournament_view(Role.ORGANISER)
@transaction.atomic
def play(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Play the next round or, with `to_the_end`, stop waiting between rounds."""
    simulation = get_object_or_404(Simulation, tournament=tournament)
    if "to_the_end" in request.POST:
        stop_waiting(simulation)
    play_later(tournament, next_round(tournament) if simulation.waits else None)
    return redirect(tournament)


@row_view(Match.objects.select_related("discipline__league"))
def replay(request: HttpRequest, match: Match, number: int = 1) -> HttpResponse:
    battles = list(match.battles.select_related("first__entrant__tournament__simulation", "second"))
    if not (battle := next((each for each in battles if each.number == number), None)):
        raise Http404
    context = {
        "match": match,
        "fixture": Fixture.objects.filter(matches=match).select_related("tournament").first(),
        "battles": battles,
        "battle": battle,
        "award": award_of(battle, needs_winner=len(battles) > 1 or not match.is_drawn),
        **replay_context(request, battle.scenario, tuple(battle.line)),
    }
    return render(request, "simulator/simulations/replay.html", context)
