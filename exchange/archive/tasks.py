"""Importing an uploaded league archive."""

from django.utils.translation import gettext_lazy as _

from exchange.archive.services import uploads
from exchange.models import ArchiveUpload
from jobs.attempts import Attempt
from jobs.models import Queue
from jobs.queue import task


@task("exchange.import_archive", Queue.LONG, _("Import a league archive"))
def import_archive(attempt: Attempt, *, archive_id: int) -> None:
    if upload := ArchiveUpload.objects.filter(pk=archive_id).first():
        uploads.import_archive(upload, attempt.progress)
