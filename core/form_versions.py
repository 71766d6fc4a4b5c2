"""What a form showed when it was drawn, and how that differs from what it would show now.

A form's version holds a digest of each input. Beside the version of a freshly drawn form it says
what someone else has changed, and beside the posted data it says what the sender has changed.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from django import forms
from django.forms.widgets import ChoiceWidget
from django.http import QueryDict
from django.utils.formats import date_format
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.wording import comma_list, plain_number

Version = dict[str, str]

# Sets a fact apart from the inputs, none of which has a name that begins so.
FACT = "="
LONGEST_VALUE_SHOWN = 200


@dataclass
class FormComparison:
    # The posted data, with the present value of every input that the sender left alone.
    data: QueryDict
    is_stale: bool = False
    changes: list[str] = field(default_factory=list)


class StoredValues:
    """What some unbound forms show, with facts that matter to them and have no field.

    A form may have a `heading`, such as "Stage 2", which goes before the labels of its fields.
    """

    def __init__(self, unbound: Iterable[forms.BaseForm], facts: Mapping[Any, object]) -> None:
        self.facts = {f"{FACT}{label}": value for label, value in facts.items()}
        self.fields: dict[str, forms.BoundField] = {}
        self.values = {name: [str(value)] for name, value in self.facts.items()}
        for bound in (each for form in unbound for each in form if not each.field.disabled):
            inputs = dict(_inputs(bound.field.widget, bound.html_name, bound.value()))
            if bound.field.show_hidden_initial:
                hidden = bound.field.hidden_widget()
                inputs |= _inputs(hidden, bound.html_initial_name, bound.value())
            self.values |= inputs
            self.fields |= dict.fromkeys(inputs, bound)
        self.version = {name: d for name, values in self.values.items() if (d := _digest(values))}

    def compare(self, drawn: Version, posted: QueryDict) -> FormComparison:
        comparison = FormComparison(posted.copy())
        for name in self.values | drawn:
            before, now = drawn.get(name, ""), self.version.get(name, "")
            typed = before if name in self.facts else _digest(posted.getlist(name))
            if now in (before, typed):
                continue
            if typed == before and name not in self.facts:
                comparison.data.pop(name, None)
                if values := self.values.get(name):
                    comparison.data.setlist(name, values)
            if not self._is_row_id(name):
                comparison.is_stale = True
                line = self._describe(name, is_contested=typed != before)
                if line and line not in comparison.changes:
                    comparison.changes.append(line)
        return comparison

    def _is_row_id(self, name: str) -> bool:
        """Whether an input is a hidden id, which changes when a row is only written again."""
        bound = self.fields.get(name)
        if bound is None:
            return False
        return bound.is_hidden and isinstance(bound.field, forms.ModelChoiceField)

    def _describe(self, name: str, *, is_contested: bool) -> str:
        if name in self.facts:
            return _change_line(capfirst(name.removeprefix(FACT)), self.facts[name])
        if name not in self.fields:
            return _("Some rows have been removed.")
        bound = self.fields[name]
        if bound.is_hidden or name.startswith(bound.html_initial_name):
            return ""
        label = str(bound.label)
        if heading := getattr(bound.form, "heading", ""):
            label = _("%(heading)s: %(label)s") % {"heading": heading, "label": label}
        return _change_line(label, _shown(bound), is_contested=is_contested)


def _change_line(label: object, value: object, *, is_contested: bool = False) -> str:
    if is_contested:
        line = _("%(label)s is now: %(value)s (you changed it too, and saving will replace this)")
    else:
        line = _("%(label)s is now: %(value)s")
    return line % {"label": label, "value": _in_words(value)}


def write_version(version: Version) -> str:
    return json.dumps(version, separators=(",", ":"))


def read_version(text: str) -> Version:
    """Parse a version. One that cannot be read is that of an empty form, and so out of date."""
    try:
        version = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return version if isinstance(version, dict) else {}


def _inputs(widget: Any, name: str, value: Any) -> Iterator[tuple[str, list[str]]]:
    """The names and values that a browser sends for a widget that is left alone."""
    widget = _unwrapped(widget)
    if isinstance(widget, forms.MultiWidget):
        parts: Any = value if isinstance(value, list | tuple) else widget.decompress(value)
        suffixes = widget.widgets_names  # type: ignore[attr-defined]
        for inner, suffix, part in zip(widget.widgets, suffixes, parts, strict=True):
            yield from _inputs(inner, name + suffix, part)
    elif isinstance(widget, forms.CheckboxInput):
        yield name, ["on"] if widget.check_test(value) else []
    else:
        shown = widget.format_value(value)
        yield name, shown if isinstance(shown, list) else ["" if shown is None else str(shown)]


def _unwrapped(widget: Any) -> Any:
    """Take a relation's widget out of the wrapper in which the admin site draws its links."""
    return getattr(widget, "widget", widget)


def _digest(values: Sequence[str]) -> str:
    """Digest an input's values, ignoring line ends, which browsers rewrite. Empty gives empty."""
    texts = [value.strip().splitlines() for value in values if value.strip()]
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:12] if texts else ""


def _shown(bound: forms.BoundField) -> object:
    value, widget = bound.value(), _unwrapped(bound.field.widget)
    if isinstance(widget, forms.CheckboxInput):
        return bool(widget.check_test(value))
    if not isinstance(widget, ChoiceWidget):
        return value
    chosen = [each for each in widget.format_value(value) or () if each]
    if isinstance(bound.field, forms.ModelChoiceField):
        rows: Any = bound.field.queryset
        return comma_list(map(bound.field.label_from_instance, rows.filter(pk__in=chosen)))
    labels = {str(key): str(label) for key, label in widget.choices}
    return comma_list(labels.get(each, each) for each in chosen)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, date):
        return date_format(
            value, "DATETIME_FORMAT" if isinstance(value, datetime) else "DATE_FORMAT"
        )
    if isinstance(value, float):
        return plain_number(value)
    if value in (None, ""):
        return pgettext("the value of a field", "empty")
    return Truncator(str(value)).chars(LONGEST_VALUE_SHOWN)
