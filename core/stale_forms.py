"""Forms that edit stored data, and notice when it has changed since they were drawn.

A stale form saves nothing and says what changed. It keeps what was typed, and takes the new value
of every field that its sender left alone, so that saving again undoes nothing unseen.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from django import forms
from django.db import transaction
from django.db.models import Model
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_noop

from core.form_versions import FormComparison, StoredValues, Version, read_version, write_version
from core.rows import lock

VERSION_FIELD = "form_version"
STALE = gettext_noop(
    "Nothing was saved, because this has been changed since you opened it. "
    "The form now holds those changes and yours. Check it, and save again."
)

Form = TypeVar("Form", bound=forms.BaseForm)
Forms = TypeVar("Forms")


@contextmanager
def edit_form(
    data: QueryDict | None,
    build: Callable[[QueryDict | None], Forms],
    *rows: Model,
    facts: Callable[[], Mapping[Any, object]] = dict,
) -> Iterator[Forms]:
    """Give the form that `build` makes of `data`, which is invalid if it is stale.

    Save inside the block, and render after it. Where there is data, the block is a transaction in
    which `rows` are locked, in order, and read again: name the league first. `build` and `facts`
    must read what is stored when they are called.

    `build` may give a tuple of forms and lists of forms. The first carries the errors, and the
    `version_input` that its template must draw.
    """
    with ExitStack() as stack:
        if data is not None:
            stack.enter_context(transaction.atomic())
            for row in rows:
                lock(row)
        built = build(None)
        stored = StoredValues(_each_form(built), facts())
        version = stored.version
        if data is not None:
            comparison = compare(stored, data)
            built = build(comparison.data)
            if _first(built).is_bound:
                report(comparison, _first(built))
            else:  # A button such as "Another side" only redraws the form, which stays as old.
                built = build(data)
                version = _drawn_version(stored, data)
        _first(built).version_input = version_input(version)
        yield built


def with_version(form: Form) -> Form:
    """Add the version to an unbound form that another view will save, in `edit_form`."""
    _first(form).version_input = version_input(StoredValues([form], {}).version)
    return form


def compare(stored: StoredValues, data: QueryDict) -> FormComparison:
    return stored.compare(_drawn_version(stored, data), data)


def report(comparison: FormComparison, form: forms.BaseForm) -> None:
    if comparison.is_stale:
        form.add_error(None, forms.ValidationError([gettext(STALE), *comparison.changes]))


def version_input(version: Version) -> SafeString:
    text = write_version(version)
    return format_html('<input type="hidden" name="{}" value="{}">', VERSION_FIELD, text)


def _drawn_version(stored: StoredValues, data: QueryDict) -> Version:
    """Read the version that a form was drawn with. Data that no page sent counts as current."""
    return read_version(str(data[VERSION_FIELD])) if VERSION_FIELD in data else stored.version


def _each_form(built: Any) -> Iterable[forms.BaseForm]:
    if isinstance(built, Sequence):
        return [form for part in built for form in _each_form(part)]
    return [built]


def _first(built: Any) -> Any:
    return next(iter(_each_form(built)))
