"""Uploading a spreadsheet, and saying how to read it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.validators import MaxLengthValidator
from django.http import QueryDict

from core.forms import size_limit
from tournaments.exchange.sheets.dates import DateOrder
from tournaments.exchange.sheets.layouts import PLAYER_FIELDS, RESULT_FIELDS
from tournaments.exchange.text import MAX_FILE_BYTES, TOO_LARGE
from tournaments.models import Upload
from tournaments.services.sheets.plans import Choices

# Well inside what Django takes in a request's fields. More than this comes as a file.
MAX_PASTED_CHARACTERS = 750_000
_TOO_MANY_CELLS = "That is too much to paste. Save it as a file, and choose that above."


class UploadForm(forms.Form):
    kind = forms.ChoiceField(
        label="What does it hold?",
        choices=Upload.Kind.choices,
        initial=Upload.Kind.RESULTS,
        widget=forms.RadioSelect,
    )
    file = forms.FileField(
        required=False,
        help_text=f"XLSX, ODS, CSV or TSV, up to {MAX_FILE_BYTES >> 20} MB.",
        widget=forms.FileInput(
            {"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.ods", **size_limit(MAX_FILE_BYTES, TOO_LARGE)}
        ),
    )
    cells = forms.CharField(
        label="Or paste cells",
        required=False,
        strip=False,
        # Given `max_length`, a browser would cut a long paste short without a word.
        validators=[MaxLengthValidator(MAX_PASTED_CHARACTERS, _TOO_MANY_CELLS)],
        help_text="Copy them from your spreadsheet, with the row of headers.",
        widget=forms.Textarea(
            {
                "rows": 5,
                "wrap": "off",
                "spellcheck": "false",
                **size_limit(MAX_PASTED_CHARACTERS, _TOO_MANY_CELLS),
            }
        ),
    )

    def clean(self) -> None:
        has_file, has_cells = "file" in self.files, bool(self.data.get("cells", "").strip())
        if has_file and has_cells:
            self.add_error("cells", "Give a file or pasted cells, but not both.")
        elif not has_file and not has_cells:
            self.add_error("file", "Choose a file, or paste cells below.")

    @property
    def content(self) -> File:
        # The byte-order mark settles the encoding.
        pasted = self.cleaned_data["cells"].encode("utf-8-sig")
        return self.cleaned_data["file"] or ContentFile(pasted, name="Pasted cells")


class ReviewForm(forms.Form):
    """Its fields follow from the upload's preview."""

    sheet = forms.ChoiceField()
    discipline = forms.ChoiceField(help_text="For rows that do not name one.")
    dates = forms.ChoiceField(
        label="Order of dates",
        required=False,
        choices=[
            ("", "Tell from the file"),
            (DateOrder.DMY.value, "Day first: 03/04 is 3 April"),
            (DateOrder.MDY.value, "Month first: 03/04 is 4 March"),
        ],
    )
    same_players = forms.MultipleChoiceField(
        label="Tick the names that are one player",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    skip_bad = forms.BooleanField(label="Import the rest without these rows", required=False)

    def __init__(self, data: QueryDict | None, upload: Upload) -> None:
        self._preview = preview = upload.preview
        self._before = Choices(**upload.choices)
        disciplines = [(each.slug, each.name) for each in upload.league.disciplines.all()]
        initial = upload.choices | {
            "sheet": preview.get("sheet"),
            "discipline": self._before.discipline or disciplines[0][0],
        }
        super().__init__(data, initial=initial)
        self._offer("sheet", [(name, name) for name in preview.get("sheet_names", [])], least=2)
        self._offer("discipline", disciplines, least=2)
        pairs = preview.get("lookalikes", [])
        self._offer("same_players", [(new, f"{new} is {old}") for new, old in pairs], least=1)
        is_players = upload.kind == Upload.Kind.PLAYERS
        if is_players:
            del self.fields["dates"]
        self._meanings = PLAYER_FIELDS if is_players else RESULT_FIELDS
        for column in preview.get("columns", []):
            self.fields[_field_name(column)] = forms.ChoiceField(
                label=column["header"] or f"Column {column['number']}",
                required=False,
                choices=[("", "Ignore"), *self._meanings.items()],
                initial=column["field"],
            )

    def _offer(self, name: str, choices: list[tuple[str, str]], *, least: int) -> None:
        field = self.fields[name]
        if len(choices) >= least and isinstance(field, forms.ChoiceField):
            field.choices = choices
        else:
            del self.fields[name]

    def columns(self) -> Iterator[tuple[dict[str, Any], forms.BoundField]]:
        return ((column, self[_field_name(column)]) for column in self._preview.get("columns", []))

    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in ("sheet", "dates", "discipline") if name in self.fields]

    def clean(self) -> None:
        skips = self.cleaned_data.get("skip_bad")
        if self.is_importing and self._preview["bad_row_count"] and not skips:
            self.add_error("skip_bad", "Tick this, or mend the file and upload it again.")
        taken = set()
        for _, field in self.columns():
            meaning = self.cleaned_data.get(field.name)
            if meaning and meaning in taken:
                self.add_error(field.name, f"Another column is already {self._meanings[meaning]}.")
            taken.add(meaning)

    @property
    def is_importing(self) -> bool:
        """Whether Import was pressed, on a preview that shows what would be imported."""
        changes_reading = set(self.changed_data) - {"same_players", "skip_bad"}
        return bool("import" in self.data and self._preview.get("summary") and not changes_reading)

    @property
    def choices(self) -> Choices:
        data = self.cleaned_data
        given = ("sheet", "discipline", "dates", "same_players", "skip_bad")
        choices = replace(self._before, **{name: data[name] for name in given if name in data})
        if "sheet" in self.changed_data:
            return replace(choices, columns={})
        if not any(field.name in self.changed_data for _, field in self.columns()):
            return choices
        chosen = {data[f.name]: f"#{column['number']}" for column, f in self.columns()}
        return replace(choices, columns={name: chosen.get(name, "") for name in self._meanings})


def _field_name(column: dict[str, Any]) -> str:
    return f"column_{column['number']}"
