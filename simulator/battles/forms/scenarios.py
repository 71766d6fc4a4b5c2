"""The scenario editor. Its fields are named by their paths in the file, as faults are."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from core.messages import Text
from core.wording import comma_list
from leagues.models import League
from simulator.battles.forms.drafts import Draft
from simulator.battles.rules.scenario import (
    MAX_CHARACTERS,
    STATISTICS,
    InvalidScenario,
    Location,
    Scenario,
    field_path,
    parse_scenario,
)

_LABELS = {
    "name": _("Name"),
    "description": _("Description"),
    "max_turns": _("Turn limit"),
    "attack_multipliers": _("Attack multipliers"),
    "defence_multiplier": _("Defence multiplier"),
    **STATISTICS,
}
_SIDES = (_("First side"), _("Second side"))
_CHARACTER_FIELDS = ("name", *STATISTICS)
_HELP = {
    "max_turns": _("After this many moves, the battle is a draw."),
    "attack_multipliers": _("Each move uses one. Put spaces between them: 1, 2, 3."),
    "defence_multiplier": _("Scales the defence of this side."),
}


def _leaves(part: Any, location: Location = ()) -> Iterator[tuple[Location, Any]]:
    if location[-1:] == ("attack_multipliers",):
        yield location, ", ".join(map(str, part))
    elif isinstance(part, dict | list):
        for step, inner in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _leaves(inner, (*location, step))
    elif location != ("version",):
        yield location, part


def faults_by_field(draft: Draft, faults: Mapping[str, Text]) -> list[str]:
    """Word each fault of a draft's sides, after the name of its field."""
    labels = {
        field_path(location): _full_label(draft, location) for location, _value in _leaves(draft)
    }
    for number, side in enumerate(_SIDES):
        labels[field_path(("sides", number, "characters"))] = str(side)
    line = _("%(field)s: %(error)s")
    lines = (
        line % {"field": labels[_field_of(path)], "error": fault} for path, fault in faults.items()
    )
    return list(dict.fromkeys(lines))


def _field_of(path: str) -> str:
    """Return the name of the form field for a path. A list's items share its field."""
    return re.sub(r"\[\d+]$", "", path)


def _full_label(draft: Draft, location: Location) -> str:
    label = _LABELS[str(location[-1])]
    match location:
        case ("sides", int(side), "characters", int(number), str()):
            name = draft["sides"][side]["characters"][number]["name"].strip()
            unnamed = _("character %(number)d") % {"number": number + 1}
            return comma_list([_SIDES[side], name or unnamed, label])
        case ("sides", int(side), str()):
            return comma_list([_SIDES[side], label])
    return str(label)


def _field_at(draft: Draft, location: Location) -> forms.CharField:
    name = str(location[-1])
    widget: forms.Widget = forms.TextInput()
    if name == "description":
        widget = forms.Textarea({"rows": 2})
    elif name in (*STATISTICS, "max_turns", "defence_multiplier"):
        widget = forms.TextInput({"inputmode": "numeric"})
    label = _full_label(draft, location) if "characters" in location else _LABELS[name]
    return forms.CharField(
        label=label, help_text=_HELP.get(name, ""), required=False, widget=widget
    )


@dataclass(frozen=True)
class BattleSideFields:
    title: Text
    settings: list[forms.BoundField]
    characters: list[list[tuple[Text, forms.BoundField]]]  # Each field with its short label.
    errors: list[str]

    @property
    def is_full(self) -> bool:
        return len(self.characters) >= MAX_CHARACTERS


class ScenarioForm(forms.Form):
    league = forms.ModelChoiceField(
        League.objects.none(),
        label=_("League"),
        required=False,
        empty_label=_("None: anyone with the link can look"),
        help_text=_("It is listed for all who can see the league, and hidden from the rest."),
    )
    scenario: Scenario

    def __init__(
        self, draft: Draft, leagues: QuerySet[League], league: object, *, check: bool
    ) -> None:
        values = {field_path(location): value for location, value in _leaves(draft)}
        values["league"] = league
        super().__init__(values if check else None, initial=values)
        self.draft = draft
        self.side_errors: dict[str, list[str]] = {}
        self.fields["league"].queryset = leagues  # type: ignore[attr-defined]
        self.fields |= {field_path(at): _field_at(draft, at) for at, _value in _leaves(draft)}

    def clean(self) -> None:
        try:
            self.scenario = parse_scenario(self.draft)
        except InvalidScenario as refusal:
            self.add_error(
                None, _("This scenario cannot be played. Mend the fields that are marked below.")
            )
            for path, fault in refusal.faults.items():
                field = _field_of(path)
                if field not in self.fields:
                    self.side_errors[field] = [str(fault)]
                elif field not in self.errors:
                    self.add_error(field, str(fault))

    def sides(self) -> Iterator[BattleSideFields]:
        for number, side in enumerate(self.draft["sides"]):
            at = ("sides", number)
            yield BattleSideFields(
                title=_SIDES[number],
                settings=self._bound(at, "name", "attack_multipliers", "defence_multiplier"),
                characters=[
                    [
                        (_LABELS[name], self[field_path((*at, "characters", row, name))])
                        for name in _CHARACTER_FIELDS
                    ]
                    for row in range(len(side["characters"]))
                ],
                errors=self.side_errors.get(field_path((*at, "characters")), []),
            )

    def _bound(self, at: Location, *names: str) -> list[forms.BoundField]:
        return [self[field_path((*at, name))] for name in names]


class ScenarioUploadForm(forms.Form):
    file = forms.FileField(
        label=_("Scenario file"), widget=forms.FileInput({"accept": ".json,application/json"})
    )
