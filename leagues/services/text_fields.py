"""Every text that a league holds, in any app, found from the models themselves.

So a new model or field is searched for names without anyone having to list it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.apps import apps
from django.db import models

from core.hooks import ask
from leagues.hooks import code_fields
from leagues.models import League


def league_models() -> list[type[models.Model]]:
    return [model for model in apps.get_models() if _path_to_league(model) is not None]


def rows_of(league: League, model: type[models.Model]) -> models.QuerySet[Any]:
    """Select a league's rows of a model, with those that are not published yet."""
    lookup = "__".join([*(field.name for field in _path_to_league(model) or ()), "pk"])
    return model._base_manager.filter(**{lookup: league.pk}).order_by()


def text_fields(model: type[models.Model]) -> Iterator[models.Field[Any, Any]]:
    """Yield a model's free text and JSON. A field with choices, or not editable, holds a code."""
    codes = {name for app in ask(code_fields) for name in app.get(model, ())}
    for field in model._meta.concrete_fields:
        is_text = isinstance(field, models.CharField | models.TextField | models.JSONField)
        is_code = field.choices or field.name in codes
        if is_text and field.editable and not is_code:
            yield field


@cache
def _path_to_league(model: Any, seen: frozenset[Any] = frozenset()) -> tuple[Any, ...] | None:
    """Find the foreign keys by which a row is deleted with its league. Prefer those never null."""
    if model is League:
        return ()
    paths = []
    for field in model._meta.concrete_fields:
        is_owner = field.is_relation and field.remote_field.on_delete is models.CASCADE
        if is_owner and field.related_model not in seen:
            rest = _path_to_league(field.related_model, seen | {model})
            paths += [] if rest is None else [(field, *rest)]
    return min(paths, key=lambda path: (sum(f.null for f in path), len(path)), default=None)
