"""The owner's download of a backup."""

from django.http import FileResponse, HttpRequest
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import owner_required
from config.backups.automatic import automatic_backups
from config.backups.writing import write_backup
from core.backups import backups_are_automatic
from core.files import written_to_scratch
from jobs.attempts import no_progress


@never_cache
@owner_required
@require_safe
def download_backup(request: HttpRequest) -> FileResponse:
    """Send the latest automatic backup or, where there is none, a new one."""
    if backups_are_automatic() and (backups := automatic_backups()):
        file, made_at = backups[0].path.open("rb"), backups[0].made_at
        return FileResponse(file, as_attachment=True, filename=f"tiltyard-{made_at:%Y-%m-%d}.zip")
    with written_to_scratch() as new:
        write_backup(new, no_progress)
    return FileResponse(new, as_attachment=True, filename=f"tiltyard-{timezone.now():%Y-%m-%d}.zip")
