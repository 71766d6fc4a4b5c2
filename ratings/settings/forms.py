"""A discipline's rating settings and tiers."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from leagues.models.players import MAX_RATING
from ratings.leaderboards.services.tiers import MAX_TIER_NAME_LENGTH, MOST_TIERS, OUT_OF_RANGE
from ratings.models import RatingSettings
from ratings.settings.services import CHOICES, Settings
from ratings.systems import Parameter, System


class SystemFields(NamedTuple):
    system: System
    usual: list[forms.BoundField]
    advanced: list[forms.BoundField]
    has_errors: bool
    is_changed: bool  # From its defaults.


class ParameterField(forms.FloatField):
    """Shows a few digits, and keeps all of them unless someone types another number."""

    def __init__(self, parameter: Parameter) -> None:
        super().__init__(
            label=str(parameter.label),
            help_text=str(parameter.help),
            min_value=parameter.low,
            max_value=parameter.high,
            required=False,
            widget=forms.NumberInput(attrs={"placeholder": _short(parameter.default)}),
        )
        self.default = parameter.default

    def clean(self, value: Any) -> float:
        number = super().clean(value)
        return self.default if number is None else number

    def prepare_value(self, value: Any) -> Any:
        return _short(value) if isinstance(value, float) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return data != _short(initial)


class SettingsForm(forms.Form):
    """Its fields have the names that `configure` takes."""

    def __init__(self, data: Any, settings: Settings) -> None:
        super().__init__(data, initial=settings.values())
        self.systems = settings.systems
        self.fields |= forms.fields_for_model(RatingSettings, list(CHOICES))
        for name, offered in ("ranking", [*self.systems]), ("forecasting", [*settings.predictors]):
            choices = [(key, settings.predictors[key].label) for key in offered]
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        for key, system in self.systems.items():
            self.fields |= {f"{key}.{p.name}": ParameterField(p) for p in system.parameters()}

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def choices(self) -> list[forms.BoundField]:
        return [self[name] for name in CHOICES]

    def by_system(self) -> Iterator[SystemFields]:
        for key, system in self.systems.items():
            fields = {each: self[f"{key}.{each.name}"] for each in system.parameters()}
            yield SystemFields(
                system,
                usual=[field for each, field in fields.items() if not each.advanced],
                advanced=[field for each, field in fields.items() if each.advanced],
                has_errors=any(field.errors for field in fields.values()),
                is_changed=system != type(system)(),
            )


class TiersForm(forms.Form):
    """A row for each tier that there can be. One that is left empty is no tier."""

    def __init__(self, data: Any, tiers: Sequence[tuple[str, float]]) -> None:
        super().__init__(data, initial=_tier_values(tiers))
        self.is_suggestion = False
        for row in range(MOST_TIERS):
            self.fields[f"name_{row}"] = forms.CharField(
                label=_("Name of tier %(number)s") % {"number": row + 1},
                max_length=MAX_TIER_NAME_LENGTH,
                required=False,
            )
            self.fields[f"floor_{row}"] = forms.FloatField(
                label=_("Lowest rating in tier %(number)s") % {"number": row + 1},
                min_value=-MAX_RATING,
                max_value=MAX_RATING,
                error_messages=dict.fromkeys(["min_value", "max_value"], str(OUT_OF_RANGE)),
                required=False,
            )

    def suggest(self, tiers: Sequence[tuple[str, float]]) -> None:
        """Show these in place of none. They are not stored, so they count as typed."""
        self.is_suggestion = bool(tiers)
        for name, value in _tier_values(tiers).items():
            self[name].initial = value

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name_{row}"], self[f"floor_{row}"]) for row in range(MOST_TIERS)]

    @property
    def tiers(self) -> list[tuple[str, float]]:
        data = self.cleaned_data
        return [(data[name.name], data[low.name]) for name, low in self.rows() if data[name.name]]

    def clean(self) -> None:
        for name, low in self.rows():
            if name.errors or low.errors:
                continue
            if self.cleaned_data[name.name] and self.cleaned_data[low.name] is None:
                self.add_error(low.name, _("Give its lowest rating."))
            elif not self.cleaned_data[name.name] and self.cleaned_data[low.name] is not None:
                self.add_error(name.name, _("Give it a name."))


def _tier_values(tiers: Sequence[tuple[str, float]]) -> dict[str, str]:
    names = {f"name_{row}": name for row, (name, _floor) in enumerate(tiers)}
    return names | {f"floor_{row}": f"{floor:.10g}" for row, (_name, floor) in enumerate(tiers)}


def _short(value: float) -> str:
    return f"{value:.8g}"
