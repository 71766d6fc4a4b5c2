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
from exchange.models import Upload
from exchange.sheets.reader.dates import DateOrder
from exchange.sheets.reader.layouts import PLAYER_FIELDS, RESULT_FIELDS
from exchange.sheets.reader.tables import HEAD_ROWS
from exchange.sheets.services.changes import ChangedRowAction
from exchange.sheets.services.plans import Choices
from exchange.text import ENCODINGS, MAX_FILE_BYTES, TOO_LARGE

# Well inside what Django takes in a request's fields. More than this comes as a file.
MAX_PASTED_CHARACTERS = 750_000
_TOO_MANY_CELLS = "That is too much to paste. Save it as a file, and choose that above."


class SheetUploadForm(forms.Form):
    kind = forms.ChoiceField(
        label="What does it hold?",
        choices=Upload.Kind.choices,
        initial=Upload.Kind.RESULTS,
        widget=forms.RadioSelect,
    )
    file = forms.FileField(
        required=False,
        help_text=f"XLSX, ODS, CSV, TSV or PGN, up to {MAX_FILE_BYTES >> 20} MB.",
        widget=forms.FileInput(
            {
                "accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.ods,.pgn",
                **size_limit(MAX_FILE_BYTES, TOO_LARGE),
            }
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
    encoding = forms.ChoiceField(required=False)
    header_row = forms.IntegerField(
        label="Row of the headers",
        required=False,
        min_value=0,
        max_value=HEAD_ROWS,
        help_text="0 if there is none.",
    )
    lowest_wins = forms.BooleanField(
        label="The lowest score wins in the new disciplines, as in golf", required=False
    )
    changed = forms.ChoiceField(
        label="What should happen?", required=False, widget=forms.RadioSelect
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
            "header_row": preview.get("header_row", self._before.header_row),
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
        if is_players or not (preview.get("has_new_discipline") or self._before.lowest_wins):
            del self.fields["lowest_wins"]
        has_encoding = preview.get("encoding") or self._before.encoding or "columns" not in preview
        encodings = [("", "Tell from the file"), *ENCODINGS.items()] if has_encoding else []
        self._offer("encoding", encodings, least=1)
        self._question = question = preview.get("question") or {}
        answers = [(answer.value, question[answer]) for answer in ChangedRowAction if question]
        self._offer("changed", answers, least=1)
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
        names = ("sheet", "header_row", "encoding", "dates", "discipline", "lowest_wins")
        return [self[name] for name in names if name in self.fields]

    def clean(self) -> None:
        skips = self.cleaned_data.get("skip_bad")
        if self.is_importing and self._preview["bad_row_count"] and not skips:
            self.add_error("skip_bad", "Tick this, or mend the file and upload it again.")
        if self.is_importing and self._question.get("is_required") and not self.data.get("changed"):
            self.add_error("changed", "Choose one of these.")
        taken: set[str] = set()
        for _, field in self.columns():
            meaning = self.cleaned_data.get(field.name, "")
            if meaning in taken - {"", "games"}:
                self.add_error(field.name, f"Another column is already {self._meanings[meaning]}.")
            taken.add(meaning)

    @property
    def is_importing(self) -> bool:
        """Whether Import was pressed, on a preview that shows what would be imported."""
        changes_reading = set(self.changed_data) - {"same_players", "skip_bad", "changed"}
        # In another tab the preview may have been made again, with other rows to answer for.
        if self.data.get("question") not in (None, self._question.get("digest")):
            return False
        has_work = self._preview.get("summary") or self._question
        return bool("import" in self.data and has_work and not changes_reading)

    @property
    def choices(self) -> Choices:
        data = self.cleaned_data
        given = (
            "sheet",
            "discipline",
            "dates",
            "encoding",
            "lowest_wins",
            "same_players",
            "skip_bad",
        )
        choices = replace(
            self._before,
            **{name: data[name] for name in given if name in data},
            changed=data.get("changed", ""),
            # With no question, any that comes up before the import is done is not this one.
            question=self._question.get("digest", "none") if self.is_importing else "",
        )
        if "sheet" in self.changed_data:
            return replace(choices, columns={}, header_row=None)
        if "header_row" in self.changed_data:
            choices = replace(choices, header_row=data["header_row"])
        if not any(field.name in self.changed_data for _, field in self.columns()):
            return choices
        chosen: dict[str, list[str]] = {name: [] for name in self._meanings}
        for column, field in self.columns():
            if data[field.name]:
                chosen[data[field.name]].append(f"#{column['number']}")
        return replace(choices, columns={name: ",".join(each) for name, each in chosen.items()})


def _field_name(column: dict[str, Any]) -> str:
    return f"column_{column['number']}"
