"""The stages of a tournament: a form for each, with the options of every format."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from core.errors import Refusal
from core.forms import refusals_on
from tournaments.formats.options import (
    MAX_ENTRANTS,
    MAX_HEAT,
    MAX_ROUNDS,
    MAX_STAGES,
    MAX_THROUGH,
    OPTIONS_OF,
    ROUNDS_FROM_THE_END,
    Format,
    Options,
    series_length,
)
from tournaments.formats.scoring import PRESET_LABELS, TieBreak, show_number

OWN_SCORING = "own"
POINTS = ("win", "draw", "loss", "bye")
# The option that each of these fields is a part of. Every other field is an option by itself.
PART_OF = {
    **dict.fromkeys(ROUNDS_FROM_THE_END, "best_of_rounds"),
    **dict.fromkeys([*POINTS, "tie_breaks", "fide_unplayed"], "scoring"),
}


def _number(label: str, least: int, most: int, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=False, help_text=help_text
    )


def _series(label: str, help_text: str = "") -> forms.IntegerField:
    widget = forms.NumberInput({"min": 1, "step": 2})
    return forms.IntegerField(label=label, required=False, widget=widget, help_text=help_text)


def _points(label: str) -> forms.FloatField:
    return forms.FloatField(label=label, required=False, min_value=0)


class OrderedChoices(forms.SelectMultiple):
    """A list of menus, so that the order of the choices is the organiser's own."""

    template_name = "tournaments/widgets/ordered_choices.html"

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        choices = list(self.choices)
        chosen = [*(value or ()), *[""] * len(choices)][: len(choices)]
        return {"name": name, "chosen": chosen, "choices": choices}

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [value for value in data.getlist(name) if value]


class StageForm(forms.Form):
    format = forms.ChoiceField(choices=[(format, format.label) for format in Format])
    third_place = forms.BooleanField(label="Play a match for third place", required=False)
    second_final = forms.BooleanField(
        label="Play a second final if needed",
        help_text="So that the unbeaten finalist is not out after one loss.",
        required=False,
    )
    top_seed_white = forms.BooleanField(label="The top seed has White first", required=False)
    groups = _number("Groups", 1, MAX_ENTRANTS // 2)
    meetings = forms.TypedChoiceField(
        label="Everyone meets",
        choices=[(1, "Once"), (2, "Twice")],
        coerce=int,
        empty_value=None,
        required=False,
    )
    heat_size = _number("Entrants in a heat", 3, MAX_HEAT)
    through = _number("Through from each heat", 1, MAX_THROUGH)
    rounds = _number("Rounds", 1, MAX_ROUNDS, "Leave it empty to play until there is a winner.")
    place_points = forms.CharField(
        label="Points by place", required=False, help_text="From first down, such as 10, 6, 3, 1."
    )
    best_of = _series("Best of", "Games in each match.")
    advance = _number("Going on to the next stage", 1, MAX_ENTRANTS, "From each group, if any.")
    quarter_final = _series("Quarter-finals")
    semi_final = _series("Semi-finals")
    final = _series("Final")
    best_of_rounds = forms.CharField(
        label="By round number", required=False, help_text="Such as 1: 3, 2: 5."
    )
    scoring = forms.ChoiceField(
        label="Points and tie-breaks",
        choices=[("", "Usual for the format"), *PRESET_LABELS.items(), (OWN_SCORING, "My own")],
        required=False,
    )
    win = _points("Win")
    draw = _points("Draw")
    loss = _points("Loss")
    bye = _points("Bye")
    tie_breaks = forms.MultipleChoiceField(
        label="Tie-breaks, in order",
        choices=[(tie_break, tie_break.label) for tie_break in TieBreak],
        widget=OrderedChoices,
        required=False,
    )
    fide_unplayed = forms.BooleanField(label="Count unplayed games as FIDE does", required=False)

    options: Options

    def __init__(self, data: QueryDict | None, number: int, options: Options | None) -> None:
        initial = _initial(options or Options(Format.SINGLE_ELIMINATION))
        if number > 1 and options is None:
            initial["format"] = ""
        super().__init__(data, prefix=f"stage{number}", initial=initial)
        self.number, self.heading = number, f"Stage {number}"

    def clean_place_points(self) -> list[float] | None:
        try:
            return [float(p) for p in self.cleaned_data["place_points"].replace(",", " ").split()]
        except ValueError:
            raise forms.ValidationError("List numbers, such as 10, 6, 3, 1.") from None

    def clean_best_of_rounds(self) -> dict[str, int]:
        parts = filter(str.strip, self.cleaned_data["best_of_rounds"].split(","))
        pairs = [re.fullmatch(r"\s*(\d{1,3})\s*:\s*(\d{1,3})\s*", part) for part in parts]
        if not all(pairs):
            raise forms.ValidationError("Give a round and its games, such as 1: 3, 2: 5.")
        return {pair[1]: int(pair[2]) for pair in pairs if pair}

    def clean(self) -> None:
        typed = self.cleaned_data
        if "format" not in typed:
            return
        used = OPTIONS_OF[Format(typed["format"])]
        # The fields of other formats are hidden, so whatever was left in them is no error.
        for name in [name for name in self.errors if PART_OF.get(name, name) not in used]:
            del self.errors[name]
        named_rounds = self._named_rounds()
        for name, games in named_rounds.items():  # So that a fault stands beside its own field.
            with refusals_on(self):
                series_length(games, name)
        if self.errors:
            return
        by_round = typed.get("best_of_rounds", {}) | named_rounds
        given = typed | {"best_of_rounds": by_round, "scoring": self._scoring()}
        with refusals_on(self):
            self.options = Options.parse(typed["format"], {name: given[name] for name in used})

    def _named_rounds(self) -> dict[str, int]:
        typed = self.cleaned_data
        named = ROUNDS_FROM_THE_END if Format(typed["format"]).is_elimination else ()
        return {name: typed[name] for name in named if typed.get(name) is not None}

    def _scoring(self) -> str | dict[str, Any] | None:
        typed = self.cleaned_data
        if typed.get("scoring") != OWN_SCORING:
            return typed.get("scoring") or None
        return {name: typed.get(name) for name, of in PART_OF.items() if of == "scoring"}


def _initial(options: Options) -> dict[str, Any]:
    by_round = options.best_of_rounds
    # Whether the lowest score wins is the discipline's choice, and no part of a preset.
    scoring = replace(options.scoring, lowest_wins=False)
    presets = options.format.presets
    preset = next((name for name in presets if presets[name] == scoring), OWN_SCORING)
    is_usual = scoring == Options.parse(options.format).scoring
    return {
        **vars(options),
        **options.scoring.as_json(),
        **by_round,
        "scoring": "" if is_usual else preset,
        "place_points": ", ".join(map(show_number, options.place_points)),
        "best_of_rounds": ", ".join(f"{n}: {by_round[n]}" for n in by_round if n.isdecimal()),
    }


class StageForms(list[StageForm]):
    """A form for every stage that there could be. The first without a format ends the sequence."""

    def __init__(self, data: QueryDict | None, stages: Sequence[Options] = ()) -> None:
        self.saved = stages or [Options(Format.SINGLE_ELIMINATION)]
        for number in range(1, MAX_STAGES + 1):
            if data and number > 1 and not data.get(f"stage{number}-format"):
                data, stages = None, ()
            self.append(StageForm(data, number, dict(enumerate(stages, start=1)).get(number)))

    @property
    def in_use(self) -> list[StageForm]:
        return [form for form in self if form.is_bound]

    def is_valid(self) -> bool:
        return bool(self.in_use) and all(form.is_valid() for form in self.in_use)

    @property
    def options(self) -> list[Options]:
        return [form.options for form in self.in_use]

    def as_shown(self) -> Sequence[Options]:
        """What the forms say now, whether or not they have been sent."""
        for form in self.in_use:
            for name, errors in form.errors.items():
                label = f"{form[name].label}: " if name in form.fields else ""
                raise Refusal(f"{label}{errors[0]}")
        return self.options or self.saved
