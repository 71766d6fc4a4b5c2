"""A form for each way to run a scenario. The pure options check the ranges."""

from typing import Any

from django import forms

from simulator.battles.forms.drafts import parse_number
from simulator.battles.rules.evaluations import SearchOptions
from simulator.battles.rules.sample import DEFAULT_BATTLES, SampleOptions, Tactic, Tactics
from simulator.battles.rules.scenario import Scenario
from simulator.battles.rules.sweep import SweepOptions, statistics
from simulator.battles.services.runs import Options, check_battle_count
from simulator.models import Method

TACTICS = {
    Tactic.RANDOM: "At random",
    Tactic.GREEDY: "Greedily",
    Tactic.WEAKEST: "At the weakest target",
}


class CountField(forms.IntegerField):
    """A whole number, with or without separators between its thousands."""

    widget = forms.TextInput({"inputmode": "numeric"})

    def to_python(self, value: Any) -> int | None:
        return super().to_python(parse_number(value or ""))


class RunForm(forms.Form):
    """A method that has no options."""

    def __init__(self, scenario: Scenario, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.scenario = scenario
        self.fit_to(scenario)

    def fit_to(self, scenario: Scenario) -> None:
        """Add whatever depends on the scenario."""

    def options(self) -> Options:
        return None


class SearchForm(RunForm):
    keep = forms.IntegerField(
        label="Moves to keep",
        initial=1,
        required=False,
        help_text="Follow this many of the highest-scoring moves. Empty follows them all.",
    )
    widen_after = forms.IntegerField(
        label="Widen after turn", required=False, help_text="Until then, follow only the best."
    )
    min_gain = forms.IntegerField(
        label="Least gain", required=False, help_text="Follow moves that gain more than this."
    )

    def options(self) -> Options:
        return SearchOptions(**self.cleaned_data)


class TacticsForm(RunForm):
    def fit_to(self, scenario: Scenario) -> None:
        for number, side in enumerate(scenario.sides):
            self.fields[f"tactic_{number}"] = forms.ChoiceField(
                label=f"Tactic of {side.name}", choices=list(TACTICS.items()), required=False
            )

    def tactics(self) -> Tactics:
        first, second = (self.cleaned_data[f"tactic_{side}"] or Tactic.RANDOM for side in (0, 1))
        return Tactic(first), Tactic(second)


class SampleForm(TacticsForm):
    battles = CountField(initial=f"{DEFAULT_BATTLES:,}")
    seed = forms.IntegerField(initial=0, help_text="The same seed plays the same battles.")

    def options(self) -> Options:
        typed = self.cleaned_data
        check_battle_count(self.scenario, typed["battles"], self.tactics())
        return SampleOptions(typed["battles"], typed["seed"], self.tactics())


class SweepForm(TacticsForm):
    statistic = forms.ChoiceField(label="Statistic to vary", initial="sides[1].characters[0].hp")
    low = forms.IntegerField(label="From", required=False, help_text="Empty: a tenth of it.")
    high = forms.IntegerField(label="To", required=False, help_text="Empty: double.")
    points = forms.IntegerField(label="Values to try", initial=20)

    def fit_to(self, scenario: Scenario) -> None:
        super().fit_to(scenario)
        self.fields["points"] = self.fields.pop("points")  # Last, so that the tactics share a row.
        self.statistics = statistics(scenario)
        self.fields["statistic"].choices = [  # type: ignore[attr-defined]
            (path, f"{each} (now {each.value:,})") for path, each in self.statistics.items()
        ]

    def options(self) -> Options:
        typed = self.cleaned_data
        low, high = self.statistics[typed["statistic"]].usual_range
        return SweepOptions(
            statistic=typed["statistic"],
            low=low if typed["low"] is None else typed["low"],
            high=high if typed["high"] is None else typed["high"],
            points=typed["points"],
            tactics=self.tactics(),
        )


RUN_FORMS = {
    Method.AUTO: RunForm,
    Method.SEARCH: SearchForm,
    Method.EXACT: RunForm,
    Method.SAMPLE: SampleForm,
    Method.SWEEP: SweepForm,
}
