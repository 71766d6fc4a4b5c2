"""The scenario editor. Its fields are named by their paths in the file, as faults are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import QuerySet

from simulator.battle.scenario import (
    MAX_CHARACTERS,
    STATISTICS,
    FaultyScenario,
    Location,
    Scenario,
    field_path,
    parse_scenario,
)
from simulator.forms.drafts import Draft
from tournaments.models import League

_LABELS = {
    "name": "Name",
    "description": "Description",
    "max_turns": "Turn limit",
    "attack_multipliers": "Attack multipliers",
    "defence_multiplier": "Defence multiplier",
    **STATISTICS,
}
_HELP = {
    "max_turns": "After this many moves, the battle is a draw.",
    "attack_multipliers": "Each move uses one, such as 1, 2, 3.",
    "defence_multiplier": "Scales the defence of this side.",
}


def _leaves(part: Any, location: Location = ()) -> Iterator[tuple[Location, Any]]:
    if location[-1:] == ("attack_multipliers",):
        yield location, ", ".join(map(str, part))
    elif isinstance(part, dict | list):
        for step, inner in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _leaves(inner, (*location, step))
    elif location != ("version",):
        yield location, part


def _field_at(location: Location) -> forms.CharField:
    name = str(location[-1])
    widget: forms.Widget = forms.TextInput()
    if name == "description":
        widget = forms.Textarea({"rows": 2})
    elif name in (*STATISTICS, "max_turns", "defence_multiplier"):
        widget = forms.TextInput({"inputmode": "numeric"})
    return forms.CharField(
        label=_LABELS[name], help_text=_HELP.get(name, ""), required=False, widget=widget
    )


@dataclass(frozen=True)
class SideFields:
    settings: list[forms.BoundField]
    characters: list[list[forms.BoundField]]
    errors: list[str]

    @property
    def is_full(self) -> bool:
        return len(self.characters) >= MAX_CHARACTERS


class ScenarioForm(forms.Form):
    league = forms.ModelChoiceField(
        League.objects.none(),
        required=False,
        empty_label="None: anyone with the link can look",
        help_text="It is listed for all who can see the league, and hidden from the rest.",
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
        self.fields |= {field_path(location): _field_at(location) for location, _ in _leaves(draft)}

    def clean(self) -> None:
        try:
            self.scenario = parse_scenario(self.draft)
        except FaultyScenario as refusal:
            self.add_error(None, f"{refusal.message} Mend the fields that are marked below.")
            for path, fault in refusal.faults.items():
                field = re.sub(r"\[\d+]$", "", path)
                if field not in self.fields:
                    self.side_errors[field] = [fault]
                elif field not in self.errors:
                    self.add_error(field, fault)

    def sides(self) -> Iterator[SideFields]:
        for number, side in enumerate(self.draft["sides"]):
            at = ("sides", number)
            yield SideFields(
                settings=self._bound(at, "name", "attack_multipliers", "defence_multiplier"),
                characters=[
                    self._bound((*at, "characters", row), "name", *STATISTICS)
                    for row in range(len(side["characters"]))
                ],
                errors=self.side_errors.get(field_path((*at, "characters")), []),
            )

    def _bound(self, at: Location, *names: str) -> list[forms.BoundField]:
        return [self[field_path((*at, name))] for name in names]


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Scenario file", widget=forms.FileInput({"accept": ".json,application/json"})
    )
