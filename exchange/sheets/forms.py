"""Uploading a spreadsheet, and saying how to read it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.validators import MaxLengthValidator
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from core.forms import size_limit
from core.messages import Text
from exchange.models import Upload
from exchange.sheets.reader.cells.dates import DateOrder
from exchange.sheets.reader.headers.layouts import PLAYER_FIELDS, RESULT_FIELDS
from exchange.sheets.reader.tables import HEAD_ROWS
from exchange.sheets.services.changed_rows import ChangedRowAction
from exchange.sheets.services.plans import ImportChoices
from exchange.sheets.services.previews import UploadPreview
from exchange.text import ENCODINGS, MAX_FILE_BYTES, TOO_LARGE

# Well inside what Django takes in a request's fields. More than this comes as a file.
MAX_PASTED_CHARACTERS = 750_000
_TOO_MANY_CELLS = _("That is too much to paste. Save it as a file, and choose that above.")


class SheetUploadForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What does it hold?"),
        choices=Upload.Kind.choices,
        initial=Upload.Kind.RESULTS,
        widget=forms.RadioSelect,
    )
    file = forms.FileField(
        label=_("File"),
        required=False,
        help_text=format_lazy(
            _("XLSX, ODS, CSV, TSV or PGN, up to {size} MB."), size=MAX_FILE_BYTES >> 20
        ),
        widget=forms.FileInput(
            {
                "accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.ods,.pgn",
                **size_limit(MAX_FILE_BYTES, TOO_LARGE),
            }
        ),
    )
    cells = forms.CharField(
        label=_("Or paste cells"),
        required=False,
        strip=False,
        # Given `max_length`, a browser would cut a long paste short without a word.
        validators=[MaxLengthValidator(MAX_PASTED_CHARACTERS, _TOO_MANY_CELLS)],
        help_text=_("Copy them from your spreadsheet, with the row of headers."),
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
            self.add_error("cells", _("Give a file or pasted cells, but not both."))
        elif not has_file and not has_cells:
            self.add_error("file", _("Choose a file, or paste cells below."))

    @property
    def content(self) -> File:
        # The byte-order mark settles the encoding.
        pasted = self.cleaned_data["cells"].encode("utf-8-sig")
        return self.cleaned_data["file"] or ContentFile(pasted, name=str(_("Pasted cells")))


class UploadReviewForm(forms.Form):
    """Asks how to read an upload. Its fields follow from the preview."""

    sheet = forms.ChoiceField(label=pgettext_lazy("of a workbook", "Sheet"))
    discipline = forms.ChoiceField(
        label=_("Discipline"),
        help_text=_("For rows that do not name one."),
        widget=forms.Select({"translate": "no"}),
    )
    dates = forms.ChoiceField(
        label=_("Order of dates"),
        required=False,
        choices=[
            ("", _("Tell from the file")),
            (DateOrder.DMY.value, _("Day first: 03/04 is 3 April")),
            (DateOrder.MDY.value, _("Month first: 03/04 is 4 March")),
        ],
    )
    encoding = forms.ChoiceField(label=_("Encoding"), required=False)
    header_row = forms.IntegerField(
        label=_("Row of the headers"),
        required=False,
        min_value=0,
        max_value=HEAD_ROWS,
        help_text=_("0 if there is none."),
    )
    lowest_wins = forms.BooleanField(
        label=_("The lowest score wins in the new disciplines, as in golf"), required=False
    )
    changed = forms.ChoiceField(
        label=_("What should happen?"), required=False, widget=forms.RadioSelect
    )
    same_players = forms.MultipleChoiceField(
        label=_("Tick the names that are one player"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    skip_bad = forms.BooleanField(label=_("Import the rest without these rows"), required=False)

    def __init__(self, data: QueryDict | None, upload: Upload) -> None:
        self.preview = preview = UploadPreview(**upload.preview)
        self._before = before = ImportChoices(**upload.choices)
        disciplines = [(each.slug, each.name) for each in upload.league.disciplines.all()]
        initial = upload.choices | {
            "sheet": preview.sheet,
            "header_row": before.header_row if preview.header_row is None else preview.header_row,
            "discipline": before.discipline or disciplines[0][0],
        }
        super().__init__(data, initial=initial)
        self._offer("sheet", [(name, name) for name in preview.sheet_names], least=2)
        self._offer("discipline", disciplines, least=2)
        same = _("%(new_name)s is %(known_name)s")
        pairs = [
            (new, same % {"new_name": new, "known_name": old}) for new, old in preview.lookalikes
        ]
        self._offer("same_players", pairs, least=1)
        is_players = upload.kind == Upload.Kind.PLAYERS
        if is_players:
            del self.fields["dates"]
        if is_players or not (preview.has_new_discipline or before.lowest_wins):
            del self.fields["lowest_wins"]
        has_encoding = preview.encoding or before.encoding or not preview.columns
        encodings = [("", _("Tell from the file")), *ENCODINGS.items()] if has_encoding else []
        self._offer("encoding", encodings, least=1)
        question = preview.question
        answers = [(answer.value, question[answer]) for answer in ChangedRowAction if question]
        self._offer("changed", answers, least=1)
        self._meanings = PLAYER_FIELDS if is_players else RESULT_FIELDS
        for column in preview.columns:
            self.fields[_field_name(column)] = forms.ChoiceField(
                label=_column_label(column),
                required=False,
                choices=[("", _("Ignore")), *self._meanings.items()],
                initial=column["field"],
            )

    def _offer(self, name: str, choices: Sequence[tuple[str, Text]], *, least: int) -> None:
        """Give a field its choices, or remove it where there are too few to ask about."""
        field = self.fields[name]
        if len(choices) >= least and isinstance(field, forms.ChoiceField):
            field.choices = choices
        else:
            del self.fields[name]

    def columns(self) -> Iterator[tuple[dict[str, Any], forms.BoundField]]:
        return ((column, self[_field_name(column)]) for column in self.preview.columns)

    def settings(self) -> list[forms.BoundField]:
        names = ("sheet", "header_row", "encoding", "dates", "discipline", "lowest_wins")
        return [self[name] for name in names if name in self.fields]

    def clean(self) -> None:
        skips = self.cleaned_data.get("skip_bad")
        if self.is_importing and self.preview.bad_row_count and not skips:
            self.add_error("skip_bad", _("Tick this, or mend the file and upload it again."))
        if self.is_importing and self.preview.needs_answer and not self.data.get("changed"):
            self.add_error("changed", _("Choose one of these."))
        taken: set[str] = set()
        for _column, field in self.columns():
            meaning = self.cleaned_data.get(field.name, "")
            if meaning in taken - {"", "games"}:
                message = _("Another column is already %(field)s.")
                self.add_error(field.name, message % {"field": self._meanings[meaning]})
            taken.add(meaning)

    @property
    def is_importing(self) -> bool:
        """Whether Import was pressed, on a preview that shows what would be imported."""
        changes_reading = set(self.changed_data) - {"same_players", "skip_bad", "changed"}
        # In another tab the preview may have been made again, with other rows to answer for.
        if self.data.get("question") not in (None, self.preview.question.get("digest")):
            return False
        return "import" in self.data and self.preview.can_import and not changes_reading

    @property
    def choices(self) -> ImportChoices:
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
            question=self.preview.question.get("digest", "none") if self.is_importing else "",
        )
        if "sheet" in self.changed_data:
            return replace(choices, columns={}, header_row=None)
        if "header_row" in self.changed_data:
            choices = replace(choices, header_row=data["header_row"])
        if not any(field.name in self.changed_data for _column, field in self.columns()):
            return choices
        chosen: dict[str, list[str]] = {name: [] for name in self._meanings}
        for column, field in self.columns():
            if data[field.name]:
                chosen[data[field.name]].append(f"#{column['number']}")
        return replace(choices, columns={name: ",".join(each) for name, each in chosen.items()})


def _column_label(column: dict[str, Any]) -> str:
    if column["header"]:
        return format_html('<span translate="no">{}</span>', column["header"])
    return _("Column %(number)d") % {"number": column["number"]}


def _field_name(column: dict[str, Any]) -> str:
    return f"column_{column['number']}"
