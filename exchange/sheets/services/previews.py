"""The preview of an upload, as a job stores it for the review page."""

from dataclasses import dataclass, field
from typing import Any

from core.messages import Text
from exchange.models.files import tidy_file_name
from exchange.sheets.reader.sheet import Sheet
from exchange.sheets.services.plans import ImportPlan
from leagues.rules.counts import describe_counts

ROWS_IN_SAMPLE = 6
EXAMPLES_OF_A_COLUMN = 3
LOOKALIKES_OFFERED = 200


@dataclass
class UploadPreview:
    """As much as could be read of a file, and whatever stopped the rest.

    Its fields are the keys of `Upload.preview`, so each needs a default, for uploads that an
    earlier release stored.
    """

    # The `message` and the `field` of a refusal.
    problem: dict[str, Text] = field(default_factory=dict)
    remarks: list[Text] = field(default_factory=list)

    # Known once the file has been opened.
    columns: list[dict[str, Any]] = field(default_factory=list)
    encoding: str = ""
    header_row: int | None = None
    sheet: str = ""
    sheet_names: list[str] = field(default_factory=list)

    # Known once its rows have been read and compared with the league.
    summary: Text = ""
    is_blank: bool = False
    encoding_remark: Text = ""
    # A `ChangedRowsQuestion`.
    question: dict[str, Any] = field(default_factory=dict)
    has_new_discipline: bool = False
    sample: list[dict[str, object]] = field(default_factory=list)
    has_more: bool = False
    bad_row_count: int = 0
    bad_rows: list[tuple[int, Text]] = field(default_factory=list)
    lookalikes: list[tuple[str, str]] = field(default_factory=list)

    @property
    def is_made(self) -> bool:
        return bool(self.columns or self.problem)

    @property
    def can_import(self) -> bool:
        return bool(self.summary or self.question)

    @property
    def needs_answer(self) -> bool:
        return bool(self.question and self.question["is_required"])

    @property
    def is_bad_file(self) -> bool:
        """Whether the file itself is at fault, and not a choice about it."""
        return self.problem.get("field") == "file"

    def add_sheet(self, sheet: Sheet) -> None:
        self.columns = [
            column
            for column in _describe_columns(sheet)
            if column["header"] or column["examples"] or not sheet.has_headers
        ]
        self.encoding = sheet.table.encoding
        self.header_row = sheet.header_row
        self.sheet, self.sheet_names = sheet.table.name, list(sheet.table.sheet_names)
        self.remarks = list(sheet.notes())

    def add_plan(self, plan: ImportPlan) -> None:
        self.summary = "" if plan.adds_nothing else describe_counts(plan.counts())
        self.is_blank = plan.is_blank
        self.remarks = list(plan.remarks())
        self.encoding_remark = plan.encoding_remark()
        self.question = plan.question._asdict() if plan.question else {}
        self.has_new_discipline = plan.has_new_discipline
        sample = plan.sample(ROWS_IN_SAMPLE + 1)
        self.sample, self.has_more = sample[:ROWS_IN_SAMPLE], len(sample) > ROWS_IN_SAMPLE
        self.bad_row_count, self.bad_rows = plan.bad_rows.count, list(plan.bad_rows.listed)
        self.lookalikes = list(plan.names.lookalikes.items())[:LOOKALIKES_OFFERED]


def _describe_columns(sheet: Sheet) -> list[dict[str, Any]]:
    fields = {column: name for name, column in sheet.layout.columns.items()}
    fields |= dict.fromkeys(sheet.layout.game_columns, "games")
    rows = sheet.first_rows(EXAMPLES_OF_A_COLUMN)
    return [
        {
            "number": column + 1,
            "header": _short(header) if sheet.has_headers else "",
            "field": fields.get(column, ""),
            "examples": [_short(row[column]) for row in rows if "".join(row[column : column + 1])],
        }
        for column, header in enumerate(sheet.layout.headers)
    ]


def _short(cell: str) -> str:
    return tidy_file_name(cell.strip())[:40]
