"""What the API's requests have in common."""

from contextlib import suppress

from django.http import HttpRequest
from ninja import Schema
from pydantic import BaseModel, ConfigDict, ValidationError


class Body(Schema):
    # A misspelt field that was ignored could make a private league public.
    model_config = ConfigDict(extra="forbid")


class _GoAhead(BaseModel):
    confirm: bool = False


def confirmed_in_body(request: HttpRequest) -> bool:
    """Read `"confirm": true`, on a route that needs no body. It means `?confirm=true`."""
    if request.content_type == "application/json":
        with suppress(ValidationError):
            return _GoAhead.model_validate_json(request.body).confirm
    return False
