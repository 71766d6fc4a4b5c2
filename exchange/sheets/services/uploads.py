"""An uploaded sheet: keeping it, previewing it, and importing it."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import User
from django.core.files import File
from django.utils import timezone

from core.errors import Refusal
from exchange.models import Upload
from exchange.models.files import tidy_file_name
from exchange.sheets.reader.layouts import players_layout, results_layout
from exchange.sheets.reader.sheet import Sheet, open_sheet
from exchange.sheets.reader.workbooks import is_workbook
from exchange.sheets.services.plans import Choices, ImportPlan
from exchange.sheets.services.players import PlayersPlan
from exchange.sheets.services.results import ResultsPlan
from exchange.text import check_size
from jobs.models import Job, JobQuerySet
from jobs.run import Progress, no_progress
from leagues.models import Import, League
from leagues.rules.counts import describe_counts

QUICK_PREVIEW_BYTES = 200_000
ROWS_IN_SAMPLE = 6
EXAMPLES_OF_A_COLUMN = 3
LOOKALIKES_OFFERED = 200


def sheet_of(kind: str, data: bytes, choices: Choices) -> Sheet:
    find_layout = players_layout if kind == Upload.Kind.PLAYERS else results_layout
    return open_sheet(
        data,
        find_layout,
        choices.columns,
        choices.sheet,
        encoding=choices.encoding,
        header_row=choices.header_row,
    )


def plan_of(
    kind: str, league: League, sheet: Sheet, choices: Choices, progress: Progress
) -> ImportPlan:
    plan = PlayersPlan if kind == Upload.Kind.PLAYERS else ResultsPlan
    return plan(league, sheet, choices, progress)


def keep_upload(league: League, user: User | None, kind: str, file: File) -> Upload:
    check_size(file.size)
    upload = Upload(league=league, user=user, kind=kind, size=file.size)
    upload.keep(file)
    return upload


def is_quick_to_preview(upload: Upload) -> bool:
    """Only a small text file is. A workbook of a few kilobytes can unpack to millions of cells."""
    return upload.size <= QUICK_PREVIEW_BYTES and not is_workbook(upload.read())


def make_preview(upload: Upload, progress: Progress = no_progress) -> None:
    """Store what the page shows: as much as could be read, and whatever stopped the rest."""
    choices = Choices(**upload.choices)
    preview: dict[str, Any] = {}
    try:
        sheet = sheet_of(upload.kind, upload.read(), choices)
        preview |= _describe_sheet(sheet)
        plan = plan_of(upload.kind, upload.league, sheet, choices, progress)
        preview |= _describe_plan(plan)
        plan.check_choices()
    except Refusal as refusal:
        # The details are left out, because they speak of the command's options.
        preview["problem"] = {"message": refusal.message, "field": refusal.field}
    upload.preview = preview
    Upload.objects.filter(pk=upload.pk, outcome="").update(preview=preview)


def import_upload(upload: Upload, progress: Progress) -> None:
    """Safe to run twice: the outcome is stored in the transaction that publishes the import."""
    if not upload.outcome:
        choices = Choices(**upload.choices)
        sheet = sheet_of(upload.kind, upload.read(), choices)
        plan = plan_of(upload.kind, upload.league, sheet, choices, progress)

        def finish(batch: Import | None) -> None:
            unfinished = Upload.objects.filter(pk=upload.pk, outcome="")
            unfinished.update(outcome=plan.outcome(), batch=batch, preview={}, choices={})

        plan.carry_out(upload.user, upload.file_name, when_published=finish)
        finish(None)
    upload.forget_bytes()


def jobs_of(uploads: Iterable[Upload]) -> JobQuerySet:
    return Job.objects.filter(arguments__upload_id__in=[upload.pk for upload in uploads])


def discard_upload(upload: Upload) -> None:
    """Its jobs go too, since their errors quote the file. One that is running stops."""
    jobs_of([upload]).delete()
    upload.forget_bytes()
    upload.delete()


def discard_old_uploads() -> None:
    for upload in Upload.objects.filter(created_at__lt=timezone.now() - Upload.KEEP_FOR):
        if not upload.job or upload.job.is_finished:
            discard_upload(upload)


def _describe_sheet(sheet: Sheet) -> dict[str, Any]:
    fields = {column: field for field, column in sheet.layout.columns.items()}
    fields |= dict.fromkeys(sheet.layout.game_columns, "games")
    rows = sheet.first_rows(EXAMPLES_OF_A_COLUMN)
    columns = [
        {
            "number": column + 1,
            "header": _short(header),
            "field": fields.get(column, ""),
            "examples": [_short(row[column]) for row in rows if "".join(row[column : column + 1])],
        }
        for column, header in enumerate(sheet.layout.headers)
    ]
    return {
        "columns": [column for column in columns if column["header"] or column["examples"]],
        "encoding": sheet.table.encoding,
        "header_row": sheet.header_row,
        "remarks": list(sheet.notes()),
        "sheet": sheet.table.name,
        "sheet_names": sheet.table.sheet_names,
    }


def _describe_plan(plan: ImportPlan) -> dict[str, Any]:
    sample = plan.sample(ROWS_IN_SAMPLE + 1)
    return {
        "summary": "" if plan.adds_nothing else describe_counts(plan.counts()),
        "is_blank": plan.is_blank,
        "remarks": list(plan.remarks()),
        "encoding_remark": plan.encoding_remark(),
        "question": plan.question and plan.question._asdict(),
        "has_new_discipline": plan.has_new_discipline,
        "sample": sample[:ROWS_IN_SAMPLE],
        "has_more": len(sample) > ROWS_IN_SAMPLE,
        "bad_row_count": plan.bad_rows.count,
        "bad_rows": plan.bad_rows.listed,
        "lookalikes": list(plan.roster.lookalikes.items())[:LOOKALIKES_OFFERED],
    }


def _short(cell: str) -> str:
    return tidy_file_name(cell.strip())[:40]
