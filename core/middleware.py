"""What every page shares: its security policy, and a way to show a refusal."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from core.errors import Conflict, NeedsConfirmation, Refusal
from core.links import previous_page

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; img-src 'self' data:"


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


class ShowRefusals(MiddlewareMixin):
    """Give a page to a refusal that no form has shown.

    For one that needs confirmation, the page sends the same request again with `confirm` added.
    """

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        template = "confirm.html" if isinstance(error, NeedsConfirmation) else "refused.html"
        status = 409 if isinstance(error, Conflict) else 422
        context = {"refusal": error, "back": previous_page(request)}
        response = render(request, template, context, status=status)
        response["HX-Retarget"] = "main"
        response["HX-Reselect"] = "main"
        response["HX-Reswap"] = "outerHTML show:window:top"
        return response
