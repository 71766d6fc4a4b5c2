"""The API's root: its routers, and how a refusal is answered."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from accounts.authentication import TOKEN
from core.errors import Refusal
from core.middleware import refusal_response

api = NinjaAPI(
    title="Tiltyard",
    version="1",
    description="Public leagues can be read without a token. Writes honour `Idempotency-Key`.",
    auth=TOKEN,
    urls_namespace="api",
)
api.add_router("", "tournaments.api.leagues.router")
api.add_router("", "tournaments.api.matches.router")
api.add_router("", "tournaments.api.tournaments.router")
api.add_router("", "ratings.api.router")
api.add_router("", "simulator.api.router")


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refusal_response(request, refusal)


@api.exception_handler(PermissionDenied)
def forbidden(request: HttpRequest, denial: PermissionDenied) -> HttpResponse:
    status = 403 if request.user.is_authenticated else 401
    return api.create_response(request, {"detail": str(denial)}, status=status)
