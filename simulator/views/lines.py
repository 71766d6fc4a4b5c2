"""Walking through a battle: the replay of a line, and the futures explorer."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from simulator.battle.explore import BATTLES_FOR_A_MOVE, Outlook
from simulator.battle.rules import Line, Position
from simulator.battle.scenario import Scenario
from simulator.display.arena import Entry, battle_log, entry, read_line, scene
from simulator.services.explorer import outlooks
from simulator.views.access import Source, with_source

# Where every chance is below this, bars are drawn against the largest, or none would show.
_FAINT = 0.05


@dataclass(frozen=True)
class Option:
    entry: Entry
    outlook: Outlook
    bar: float
    is_best: bool


def replay_context(request: HttpRequest, scenario: Scenario, line: Line) -> dict[str, Any]:
    """What `battles/_replay.html` needs, at whichever turn the request asks for."""
    log = battle_log(scenario, line)
    turn = _turn(request, len(line), default=0)
    return {
        "scenario": scenario,
        "line": line,
        "turn": turn,
        "log": log,
        "playing": "play" in request.GET and turn < len(line),
        **scene(scenario, log[:turn]),
    }


@with_source
def replay(request: HttpRequest, source: Source) -> HttpResponse:
    line = read_line(request.GET.get("line", ""))
    context = {"source": source, **replay_context(request, source.scenario, line)}
    return render(request, "battles/replay.html", context)


@with_source
def explore(request: HttpRequest, source: Source) -> HttpResponse:
    scenario, line = source.scenario, read_line(request.GET.get("line", ""))
    line = line[: _turn(request, len(line), default=len(line))]
    log = battle_log(scenario, line)
    context = {"source": source, "scenario": scenario, "line": line, "log": log}
    context |= scene(scenario, log)
    user = request.user if isinstance(request.user, User) else None
    if not context["verdict"] and (found := outlooks(scenario, line, user)):
        context |= _choice(scenario, context["position"], *found)
    return render(request, "battles/explore.html", context)


def _choice(
    scenario: Scenario, position: Position, here: Outlook, moves: dict[int, Outlook]
) -> dict[str, Any]:
    chances = [outlook.win_chance for outlook in moves.values()]
    best, worst = (min(chances), max(chances))[:: 1 if position.mover else -1]
    scale = max(chances) if 0 < max(chances) < _FAINT else 1
    options = [
        Option(
            entry(scenario, position, move),
            outlook,
            bar=outlook.win_chance / scale,
            is_best=outlook.exact is not None and outlook.win_chance == best != worst,
        )
        for move, outlook in sorted(moves.items())
    ]
    return {
        "here": here,
        "options": options,
        "mover": scenario.sides[position.mover],
        "is_magnified": scale != 1,
        "battles_for_a_move": BATTLES_FOR_A_MOVE,
    }


def _turn(request: HttpRequest, last: int, default: int) -> int:
    try:
        return min(max(int(request.GET["turn"]), 0), last)
    except (KeyError, ValueError):
        return default
