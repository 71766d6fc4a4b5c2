"""The form that sets up a simulated tournament."""

import secrets
from collections import Counter
from typing import Any

from django import forms

from leagues.rules.names import MAX_NAME_LENGTH, name_key
from simulator.battles.forms.runs import TACTICS
from simulator.battles.rules.sample import Tactic
from simulator.battles.rules.scenario import MAX_TURNS, BattleSide
from simulator.models import SavedScenario
from simulator.simulations.rules.fixtures import DEFAULT_TURNS, MAX_SEED, SimulationRules
from simulator.simulations.rules.made_up import MOST_MADE_UP, made_up_sides
from tournaments.formats.options import Format, Options

GROUPS = "groups"
GROUP_SIZE = 4
FORMATS = {
    **{kind.value: kind.label for kind in Format if kind not in (Format.HEATS, Format.DUTCH)},
    GROUPS: "Groups, then a knock-out",
}


class SimulationForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, initial="Battle Cup")
    entrants = forms.MultipleChoiceField(
        label="Sides of scenarios", required=False, widget=forms.CheckboxSelectMultiple
    )
    made_up = forms.IntegerField(
        label="Made-up rosters to add",
        min_value=0,
        max_value=MOST_MADE_UP,
        required=False,
        initial=16,
        help_text="Three characters each, of about equal strength.",
    )
    format = forms.ChoiceField(choices=FORMATS)
    best_of = forms.TypedChoiceField(
        label="Battles in a match",
        choices={1: "One", 3: "Best of 3", 5: "Best of 5", 7: "Best of 7"},
        coerce=int,
    )
    tactic = forms.TypedChoiceField(label="Rosters attack", choices=TACTICS, coerce=Tactic)
    max_turns = forms.IntegerField(
        label="Turn limit", min_value=1, max_value=MAX_TURNS, initial=DEFAULT_TURNS
    )
    seed = forms.IntegerField(
        min_value=0,
        max_value=MAX_SEED,
        initial=lambda: secrets.randbelow(10_000),
        help_text="The same seed gives the same draw and the same results.",
    )
    waits = forms.BooleanField(label="Wait for me before each round", required=False)

    def __init__(self, scenarios: list[SavedScenario], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offered = {
            f"{saved.key}.{index}": (side, str(saved))
            for saved in scenarios
            for index, side in enumerate(saved.scenario.sides)
        }
        choices = [(key, f"{side.name} ({where})") for key, (side, where) in self.offered.items()]
        self.fields["entrants"].choices = choices  # type: ignore[attr-defined]

    def sides(self) -> list[BattleSide]:
        """Namesakes are told apart by their scenarios."""
        chosen = [self.offered[key] for key in self.offered if key in self.cleaned_data["entrants"]]
        chosen += [(side, "made up") for side in made_up_sides(self.cleaned_data["made_up"] or 0)]
        uses = Counter(name_key(side.name) for side, _ in chosen)
        return [
            side.model_copy(update={"name": f"{side.name} ({where})"[:MAX_NAME_LENGTH].strip()})
            if uses[name_key(side.name)] > 1
            else side
            for side, where in chosen
        ]

    def stages(self, field: int) -> list[Options]:
        kind, best_of = self.cleaned_data["format"], self.cleaned_data["best_of"]
        if kind != GROUPS:
            return [Options(Format(kind), best_of=best_of)]
        return [
            Options(Format.ROUND_ROBIN, groups=max(field // GROUP_SIZE, 1), best_of=best_of),
            Options(Format.SINGLE_ELIMINATION, best_of=best_of),
        ]

    def rules(self) -> SimulationRules:
        return SimulationRules(*(self.cleaned_data[name] for name in SimulationRules._fields))
