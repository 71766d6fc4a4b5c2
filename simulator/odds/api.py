from typing import Any, Literal

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status

from accounts.authentication import TOKEN_OR_VISITOR
from core.errors import Conflict
from leagues.access import access_of
from simulator.odds.presenters.odds import EntrantOdds, Odds
from simulator.odds.rules.forecast import Chance
from simulator.odds.rules.stage_graph import Goal
from simulator.odds.services.access import may_see_odds
from simulator.odds.services.forecaster import Forecaster
from simulator.odds.services.questions import Topic
from simulator.odds.tasks import request_answer
from tournaments.api.routes import tournament_at
from tournaments.services.loading import load

router = Router(tags=["Tournaments"])


class ReachOut(Schema):
    stage: int
    bracket: str
    round: int = Field(description="0 is the stage itself.")
    title: str
    chance: float
    certain: bool


class PlaceOut(Schema):
    place: int = Field(description="The best of a band, which runs up to the next.")
    chance: float


class OutlookOut(Schema):
    name: str
    title: float
    certain: bool = Field(description="Whether the rules have settled the title for this entrant.")
    reach: list[ReachOut]
    places: list[PlaceOut]


class ForecastOut(Schema):
    method: Literal["exact", "sample"]
    system: str
    runs: int
    margin: float = Field(description="The widest 95% margin of error of any chance.")
    approximates_pairing: bool
    entrants: list[OutlookOut]


class PendingOut(Schema):
    detail: str


@router.get(
    "/tournaments/{int:tournament_id}/forecast",
    response={200: ForecastOut, 202: PendingOut},
    auth=TOKEN_OR_VISITOR,
)
def get_forecast(
    request: HttpRequest, response: HttpResponse, tournament_id: int, system: str = ""
) -> Status[dict[str, Any]]:
    """Get the odds, in seed order. It answers 202 until they include the latest result."""
    tournament = tournament_at(request, tournament_id)
    if not may_see_odds(tournament, as_organiser=access_of(request).organise):
        raise PermissionDenied(_("The organiser has hidden the odds of this tournament."))
    forecaster = Forecaster(load(tournament), system)
    reply = request_answer(forecaster, forecaster.question(Topic.ODDS))
    if reply.error:
        raise Conflict(reply.error)
    if not (reply.is_fresh and (odds := Odds.of(forecaster.loaded, reply))):
        response["Retry-After"] = "1"
        return Status(202, {"detail": _("The odds are being worked out.")})
    forecast = odds.forecast
    return Status(
        200,
        {
            "method": forecast.method,
            "system": forecaster.system.key,
            "runs": forecast.runs,
            "margin": forecast.margin(),
            "approximates_pairing": forecast.approximates_pairing,
            "entrants": [_outlook(line) for line in odds.entrants.values()],
        },
    )


def _outlook(line: EntrantOdds) -> dict[str, Any]:
    forecast = line.odds.forecast
    reach = zip(forecast.goals, line.outlook.reach, strict=True)
    places = zip(forecast.bands, line.outlook.places, strict=True)
    return {
        "name": line.entrant.name,
        "title": line.title.value,
        "certain": line.title.certain,
        "reach": [_reach(goal, chance) for goal, chance in reach],
        "places": [{"place": place, "chance": chance} for place, chance in places],
    }


def _reach(goal: Goal, chance: Chance) -> dict[str, Any]:
    return goal._asdict() | {"title": goal.title, "chance": chance.value, "certain": chance.certain}
