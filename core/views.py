import sys

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from core.messages import Text
from core.middleware import is_api
from core.outages import database_outage

SECONDS_BEFORE_RETRYING = 5


def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about.html")


def server_error(request: HttpRequest) -> HttpResponse:
    return failure_response(request, database_outage(sys.exception()))


def failure_response(request: HttpRequest, outage: Text | None) -> HttpResponse:
    """Answer 503 for an outage, or else 500.

    The page is drawn without the request, whose account would need the database.
    """
    status, headers = (503, {"Retry-After": SECONDS_BEFORE_RETRYING}) if outage else (500, {})
    if is_api(request):
        detail = outage or _("Something went wrong. The site's log has the details.")
        return JsonResponse({"detail": detail}, status=status, headers=headers)
    page = render_to_string("500.html", {"outage": outage})
    return HttpResponse(page, status=status, headers=headers)
