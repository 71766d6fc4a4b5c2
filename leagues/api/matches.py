from datetime import datetime

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema, Status
from ninja.responses import NinjaJSONEncoder

from accounts.authentication import TOKEN_OR_VISITOR, account_of
from core.api_paging import Paging
from core.errors import Refusal
from core.rows import lock
from leagues.access import fetch
from leagues.api.bodies import Body, TimeIn, confirmed_in_body, in_league_zone
from leagues.api.leagues import league_at
from leagues.models import Match, Role
from leagues.models.matches import PlayedSide
from leagues.rules.corrections import check_places_are_not_stale, with_details_kept
from leagues.rules.results import Outcome, Participant, Result, Side
from leagues.services import matches
from leagues.services.editing import edit_league
from leagues.services.leagues import find_discipline

router = Router(tags=["Matches"])

# A request can give way to a scorer only at a query, so a long list is made in small pieces.
MATCHES_AT_ONCE = 50
READ_ONLY = "Ignored, so that a match can be sent back as it was read."


class SideIn(Body):
    players: list[str] = Field(description="Names. A new name becomes a player.")
    place: int | None = Field(None, description="Follows from the scores where none is given.")
    score: float | None = None
    weights: list[float] | None = Field(None, description="The share that each played, 0 to 1.")

    def as_side(self) -> Side:
        weights = [1.0] * len(self.players) if self.weights is None else self.weights
        if len(weights) != len(self.players):
            raise Refusal(_("Give one weight for each player."), field="sides")
        return Side(tuple(map(Participant, self.players, weights)), self.place, self.score)


class MatchIn(Body):
    sides: list[SideIn]
    played_at: TimeIn | None = Field(None, description="Without an offset, in the league's zone.")
    discipline: str | None = None
    first_side_at_home: bool = False
    rated: bool = True
    event: str = ""
    round: str = ""
    games: list[list[float]] = Field(
        [], description="Each game's score, in the order of the two sides. The scores follow."
    )
    outcome: Outcome = Outcome.PLAYED
    id: int | None = Field(None, description=READ_ONLY)
    void: bool = Field(False, description=READ_ONLY)

    def as_result(self) -> Result:
        return Result(
            tuple(side.as_side() for side in self.sides),
            self.played_at and in_league_zone(self.played_at),
            self.first_side_at_home,
            self.rated,
            self.event,
            tuple(map(tuple, self.games)),
            self.outcome,
            self.round,
        )


class CorrectionIn(MatchIn):
    """Whatever is left out stays as it was, but for games or an outcome that no longer fit."""

    confirm: bool = Field(False, description="Go ahead although tournament results are undone.")

    def over(self, stored: Result, lowest_wins: bool) -> Result:
        left_out = type(self).model_fields.keys() - self.model_fields_set
        return with_details_kept(self.as_result(), stored, left_out, lowest_wins)


class SideOut(Schema):
    players: list[str]
    place: int
    score: int | float | None
    weights: list[float]

    @staticmethod
    def resolve_players(side: PlayedSide) -> list[str]:
        return [player.name for player in side.players]

    @staticmethod
    def resolve_score(side: PlayedSide) -> float | None:
        return int(side.score) if side.score is not None and side.score.is_integer() else side.score

    @staticmethod
    def resolve_weights(side: PlayedSide) -> list[float]:
        return [member.weight for member in side.members]


class MatchOut(Schema):
    id: int
    played_at: datetime
    discipline: str = Field(alias="discipline.slug")
    sides: list[SideOut]
    first_side_at_home: bool
    rated: bool = Field(alias="is_rated")
    void: bool = Field(alias="is_void")
    event: str
    round: str
    games: list[list[int | float]]
    outcome: Outcome


class PagedMatchOut(Schema):
    items: list[MatchOut]
    count: int


def match_at(request: HttpRequest, match_id: int, role: Role | None = None) -> Match:
    rows = Match.objects.with_players().select_related("discipline__league")
    return fetch(request, rows, role, pk=match_id)


@router.get("/leagues/{slug}/matches", response=PagedMatchOut, auth=TOKEN_OR_VISITOR)
def list_matches(
    request: HttpRequest, slug: str, paging: Query[Paging.Input], discipline: str = ""
) -> JsonResponse:
    """List the matches, oldest first, without the void ones."""
    chosen = find_discipline(league_at(request, slug), discipline)
    listed = chosen.matches.standing().oldest_first().with_players()
    page = listed[paging.offset : paging.offset + paging.limit].iterator(MATCHES_AT_ONCE)
    items = [MatchOut.from_orm(match).model_dump() for match in page]
    return JsonResponse({"items": items, "count": listed.count()}, NinjaJSONEncoder)


@router.post("/leagues/{slug}/matches", response={201: MatchOut})
def record_match(
    request: HttpRequest, slug: str, body: MatchIn, discipline: str = ""
) -> Status[Match]:
    chosen = find_discipline(league_at(request, slug, Role.SCORER), body.discipline or discipline)
    return Status(201, matches.record_match(chosen, body.as_result(), account_of(request)))


@router.get("/matches/{int:match_id}", response=MatchOut, auth=TOKEN_OR_VISITOR)
def get_match(request: HttpRequest, match_id: int) -> Match:
    return match_at(request, match_id)


@router.put("/matches/{int:match_id}", response=MatchOut)
def correct_match(
    request: HttpRequest, match_id: int, body: CorrectionIn, confirm: bool = False
) -> Match:
    match = match_at(request, match_id, Role.SCORER)
    actor = account_of(request)
    with edit_league(match.league, actor):
        lock(match)  # What is left out stays as it is now, and not as it was a moment ago.
        named = body.discipline
        discipline = find_discipline(match.league, named) if named else match.discipline
        result = body.over(match.as_result(), discipline.lowest_wins)
        check_places_are_not_stale(result, match.as_result(), match.discipline.lowest_wins)
        return matches.correct_match(
            match, result, actor, discipline=discipline, confirmed=confirm or body.confirm
        )


@router.delete("/matches/{int:match_id}", response=MatchOut)
def void_match(request: HttpRequest, match_id: int, confirm: bool = False) -> Match:
    """The match is kept, and can be restored."""
    match = match_at(request, match_id, Role.SCORER)
    confirm = confirm or confirmed_in_body(request)
    return matches.void_match(match, account_of(request), confirmed=confirm)


@router.post("/matches/{int:match_id}/restore", response=MatchOut)
def restore_match(request: HttpRequest, match_id: int, confirm: bool = False) -> Match:
    match = match_at(request, match_id, Role.SCORER)
    confirm = confirm or confirmed_in_body(request)
    return matches.restore_match(match, account_of(request), confirmed=confirm)
