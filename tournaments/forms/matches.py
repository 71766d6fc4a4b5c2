"""The form that records or corrects a match of any shape."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count, takewhile
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict

from core.forms import refusals_on
from tournaments.forms.fields import name_field
from tournaments.models import Discipline
from tournaments.results import (
    MAX_EVENT_LENGTH,
    MAX_PARTICIPANTS,
    MAX_SCORE,
    Participant,
    Result,
    Side,
    places_by_score,
    places_follow_scores,
)
from tournaments.services.players import likely_player

PLACES_BY_WINNER = {"first": (1, 2), "draw": (1, 1), "second": (2, 1)}
WINNER_BY_PLACES = {places: winner for winner, places in PLACES_BY_WINNER.items()}


class MomentField(forms.DateTimeField):
    """Left as it was shown, it gives None, so that a match keeps its seconds and its turn."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def clean(self, value: Any) -> datetime | None:
        shown = self.widget.format_value(self.prepare_value(self.initial))
        return None if value == shown else super().clean(value)


@dataclass
class PlayerFields:
    name: BoundField
    share: BoundField
    # Asked where a new name is much like a player's.
    meant: BoundField | None = None


@dataclass(frozen=True)
class SideFields:
    players: list[PlayerFields]
    score: BoundField
    place: BoundField


class MatchForm(forms.Form):
    """Its sides grow by the `grow` button, and rows that are left empty are ignored."""

    winner = forms.ChoiceField(
        choices=[("first", "First side"), ("draw", "Draw"), ("second", "Second side")],
        widget=forms.RadioSelect,
        required=False,
    )
    played_at = MomentField(label="Played at", required=False, help_text="Empty means now.")
    event = forms.CharField(max_length=MAX_EVENT_LENGTH, required=False)
    first_side_at_home = forms.BooleanField(
        label="The first side was at home", help_text="Otherwise neutral ground.", required=False
    )
    unrated = forms.BooleanField(help_text="A friendly, which moves no rating.", required=False)

    def __init__(self, data: QueryDict | None, discipline: Discipline, start: Result) -> None:
        self.discipline, self.start = discipline, start
        shape = _shape_of(data) if data else [len(side.players) for side in start.sides]
        initial = _values_of(start, discipline.lowest_wins)
        if data and "grow" in data:
            shape, initial, data = _grown(shape, data["grow"]), data.dict(), None
        super().__init__(data, initial=initial)
        self.sides = [self._add_side(index, size) for index, size in enumerate(shape)]
        if start.played_at:
            self._prepare_correction()

    @property
    def shows_details(self) -> bool:
        details = [self[name] for name in ("played_at", "event", "first_side_at_home", "unrated")]
        shares = [player.share for side in self.sides for player in side.players]
        return any(field.value() or field.errors for field in details + shares)

    def clean(self) -> None:
        if self.errors:
            return
        with refusals_on(self):
            self._read_result()

    def _read_result(self) -> None:
        sides = [side for fields in self.sides if (side := self._read_side(fields))]
        if len(self.sides) == 2 and not self.errors:
            sides = self._with_winner(sides)
        cleaned = self.cleaned_data
        self.result = Result(
            tuple(sides),
            cleaned["played_at"],
            cleaned["first_side_at_home"],
            not cleaned["unrated"],
            cleaned["event"],
        )

    def _prepare_correction(self) -> None:
        self.fields["played_at"].initial = self.start.played_at
        self.fields["played_at"].help_text = ""
        disciplines = self.discipline.league.disciplines.all()
        if len(disciplines) > 1:
            self.fields["discipline"] = forms.ModelChoiceField(
                disciplines, initial=self.discipline, empty_label=None, required=False
            )

    def _add_side(self, index: int, size: int) -> SideFields:
        title = f"Side {index + 1}"
        players = []
        for row in range(size):
            name = name_field(f"{title}, player {row + 1}", placeholder="Name")
            share = _figure(forms.FloatField, f"{name.label}: share played", "100", 0, 100)
            name.required = index < 2 and row == 0
            name_input = self._add(f"name_{index}_{row}", name)
            share_input = self._add(f"share_{index}_{row}", share)
            players.append(PlayerFields(name_input, share_input))
        score = _figure(forms.FloatField, f"{title}: score", "Score", -MAX_SCORE, MAX_SCORE)
        place = _figure(forms.IntegerField, f"{title}: place", "Place", 1, MAX_PARTICIPANTS)
        return SideFields(
            players, self._add(f"score_{index}", score), self._add(f"place_{index}", place)
        )

    def _add(self, name: str, field: forms.Field) -> BoundField:
        if field.label:
            field.widget.attrs["aria-label"] = field.label
        self.fields[name] = field
        return self[name]

    def _read_side(self, fields: SideFields) -> Side | None:
        cleaned = self.cleaned_data
        players = tuple(self._read_player(p) for p in fields.players if cleaned[p.name.name])
        place, score = cleaned[fields.place.name], cleaned[fields.score.name]
        return Side(players, place, score) if players or place or score is not None else None

    def _read_player(self, fields: PlayerFields) -> Participant:
        name, share = self.cleaned_data[fields.name.name], self.cleaned_data[fields.share.name]
        if likely := likely_player(self.discipline.league, name):
            answers = {likely.name: f"Yes, {likely}", name: f"No, {name} is new"}
            question = forms.ChoiceField(choices=answers.items(), widget=forms.RadioSelect)
            fields.meant = self._add(f"meant_{fields.name.name}", question)
            if fields.meant.data in answers:
                name = fields.meant.data
            else:
                self.add_error(fields.name.name, f"Did you mean {likely}?")
        return Participant(name, 1.0 if share is None else share / 100)

    def _with_winner(self, sides: list[Side]) -> list[Side]:
        by_score = places_by_score(sides, self.discipline.lowest_wins)
        places = PLACES_BY_WINNER.get(self.cleaned_data["winner"])
        if places is None:
            if by_score is None:
                self.add_error("winner", "Give both scores, or say who won.")
            return sides
        placed = [Side(s.players, place, s.score) for s, place in zip(sides, places, strict=True)]
        # A shoot-out may settle a level score, and a match that was given up keeps its winner.
        is_as_before = _outcome(placed) == _outcome(self.start.sides)
        if by_score not in (None, [1, 1], list(places)) and not is_as_before:
            self.add_error("winner", "The scores say otherwise. Change one or the other.")
        return placed


def _figure(kind: Any, label: str, placeholder: str, least: float, most: float) -> forms.Field:
    widget = forms.NumberInput({"placeholder": placeholder})
    return kind(label=label, min_value=least, max_value=most, required=False, widget=widget)


def _shape_of(data: Mapping[str, Any]) -> list[int]:
    """How many rows of players each side has."""

    def size(side: int) -> int:
        return sum(1 for _ in takewhile(lambda row: f"name_{side}_{row}" in data, count()))

    sizes = list(takewhile(bool, map(size, count())))
    return sizes + [1] * (2 - len(sizes))


def _grown(shape: list[int], where: Any) -> list[int]:
    if where == "sides":
        return [*shape, shape[-1]]
    return [size + (where == str(index)) for index, size in enumerate(shape)]


def _outcome(sides: Sequence[Side]) -> list[tuple[int | None, float | None]]:
    return [(side.place, side.score) for side in sides]


def _values_of(result: Result, lowest_wins: bool) -> dict[str, Any]:
    places: Any = [side.place for side in result.sides]
    values: dict[str, Any] = {
        "winner": WINNER_BY_PLACES.get(tuple(places)),
        "played_at": result.played_at,
        "event": result.event,
        "first_side_at_home": result.first_side_at_home,
        "unrated": not result.rated,
    }
    # Places that follow from the scores stay empty, so that they follow corrected scores too.
    follow_scores = places_follow_scores(result.sides, lowest_wins)
    for index, side in enumerate(result.sides):
        values[f"score_{index}"] = _in_full(side.score)
        values[f"place_{index}"] = None if follow_scores else side.place
        for row, player in enumerate(side.players):
            values[f"name_{index}_{row}"] = player.name
            if player.weight != 1:
                values[f"share_{index}_{row}"] = _in_full(100 * player.weight)
    return values


def _in_full(value: float | None) -> str:
    """Every digit that was typed, so that saving the form untouched changes nothing."""
    return "" if value is None else f"{value:.15g}"
