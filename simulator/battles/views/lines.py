"""Walking through a battle: the replay of a line, and the futures explorer."""

import random
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import signed_in_account
from simulator.battles.presenters.arena import LogLine, battle_log, entry, read_line, scene
from simulator.battles.rules.explore import BATTLES_FOR_A_MOVE, PositionOutlook
from simulator.battles.rules.rules import Line, Position, play_out
from simulator.battles.rules.scenario import Scenario
from simulator.battles.services.explorer import outlooks
from simulator.battles.views.access import Source, with_source

# Where every chance is below this, bars are drawn against the largest, or none would show.
_FAINT = 0.05


@dataclass(frozen=True)
class MoveOption:
    entry: LogLine
    outlook: PositionOutlook
    bar: float
    is_best: bool


def replay_context(
    request: HttpRequest, scenario: Scenario, line: Line, *, opening_turn: int = 0
) -> dict[str, Any]:
    """What `battles/_replay.html` needs, at whichever turn the request asks for."""
    log = battle_log(scenario, line)
    turn = min(_number(request, "turn", opening_turn), len(line))
    return {
        "scenario": scenario,
        "line": line,
        "turn": turn,
        "log": log,
        "ending": scene(scenario, log)["verdict"],
        **scene(scenario, log[:turn]),
    }


@with_source
def replay(request: HttpRequest, source: Source) -> HttpResponse:
    """The moves in `line`. With a `seed`, random moves then finish the battle."""
    line = given = read_line(request.GET.get("line", ""))
    if "seed" in request.GET or not given:
        line = play_out(source.scenario, given, random.Random(_number(request, "seed", 0)))
    is_random = line != given
    opening_turn = len(given) if is_random else 0
    context = replay_context(request, source.scenario, line, opening_turn=opening_turn)
    context |= {"source": source, "given": given, "is_random": is_random}
    return render(request, "simulator/battles/replay.html", context)


@with_source
def explore(request: HttpRequest, source: Source) -> HttpResponse:
    scenario, line = source.scenario, read_line(request.GET.get("line", ""))
    line = line[: _number(request, "turn", len(line))]
    log = battle_log(scenario, line)
    context = scene(scenario, log)
    context |= {"source": source, "scenario": scenario, "line": line, "log": log}
    user = signed_in_account(request)
    if not context["verdict"] and (found := outlooks(scenario, line, user)):
        context |= _choice(scenario, context["position"], *found)
    return render(request, "simulator/battles/explore.html", context)


def _choice(
    scenario: Scenario, position: Position, here: PositionOutlook, moves: dict[int, PositionOutlook]
) -> dict[str, Any]:
    chances = [outlook.win_chance for outlook in moves.values()]
    best = min(chances) if position.mover else max(chances)
    has_best = here.exact is not None and min(chances) < max(chances)
    scale = max(chances) if 0 < max(chances) < _FAINT else 1
    options = [
        MoveOption(
            entry(scenario, position, move),
            outlook,
            bar=outlook.win_chance / scale,
            is_best=has_best and outlook.win_chance == best,
        )
        for move, outlook in sorted(moves.items())
    ]
    return {
        "here": here,
        "options": options,
        "is_magnified": scale != 1,
        "battles_for_a_move": BATTLES_FOR_A_MOVE,
    }


def _number(request: HttpRequest, name: str, default: int) -> int:
    try:
        return max(int(request.GET[name]), 0)
    except (KeyError, ValueError):
        return default
