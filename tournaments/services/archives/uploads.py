"""An archive that came through the browser. It waits in the database, where any worker finds it."""

from django.contrib.auth.models import User
from django.core.files import File
from django.utils import timezone

from core.errors import Conflict, Refusal
from jobs.models import Job
from jobs.run import Progress
from tournaments.models import ArchiveUpload, League
from tournaments.services.archives.importing import free_address, import_league
from tournaments.services.sheets.plans import tidy_file_name
from tournaments.services.sheets.uploads import KEEP_FOR, PART_BYTES


def keep_archive(user: User, file: File, slug: str) -> ArchiveUpload:
    upload = user.archive_uploads.create(file_name=tidy_file_name(file.name or ""), slug=slug)
    for content in file.chunks(PART_BYTES):
        upload.parts.create(content=content)
    return upload


def import_archive(upload: ArchiveUpload, progress: Progress) -> None:
    """Safe to run twice: the league is noted in the transaction that publishes it."""

    def finish(league: League) -> None:
        if not ArchiveUpload.objects.filter(pk=upload.pk, league=None).update(league=league):
            raise Conflict("This archive has been imported already.")

    try:
        if not upload.league_id:
            import_league(
                b"".join(upload.parts.order_by("pk").values_list("content", flat=True)),
                upload.user,
                address=lambda archived: upload.slug or free_address(archived),
                progress=progress,
                when_published=finish,
            )
    except Refusal:
        _forget_file(upload)
        raise
    _forget_file(upload)


def discard_old_archives() -> None:
    old = ArchiveUpload.objects.filter(created_at__lt=timezone.now() - KEEP_FOR)
    for upload in old.exclude(job__state__in=Job.UNFINISHED):
        _forget_file(upload)
        upload.delete()


def _forget_file(upload: ArchiveUpload) -> None:
    for pk in list(upload.parts.values_list("pk", flat=True)):
        upload.parts.filter(pk=pk).delete()
