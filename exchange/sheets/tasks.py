"""Previewing and importing an uploaded spreadsheet."""

from django.utils.translation import gettext_lazy as _

from exchange.models import Upload
from exchange.sheets.services import uploads
from jobs.attempts import Attempt
from jobs.models import Queue
from jobs.queue import task
from leagues.services.hidden_imports import sweep_imports


@task("exchange.preview_upload", Queue.LONG, _("Preview a spreadsheet"))
def preview_upload(attempt: Attempt, *, upload_id: int) -> None:
    if upload := Upload.objects.filter(pk=upload_id).first():
        uploads.make_preview(upload, attempt.progress)


@task("exchange.import_upload", Queue.LONG, _("Import a spreadsheet"))
def import_upload(attempt: Attempt, *, upload_id: int) -> None:
    if upload := Upload.objects.filter(pk=upload_id).first():
        uploads.import_upload(upload, attempt.progress)


@task("exchange.clear_imports", Queue.LONG, _("Clear away unwanted imports"))
def clear_imports(attempt: Attempt) -> None:
    sweep_imports()
