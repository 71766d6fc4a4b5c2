"""Taking a whole league away as one file, and bringing one in."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from accounts.access import check_may_create_league
from accounts.authentication import account_of
from core.files import written_to_scratch
from core.forms import posted, refusals_on
from jobs.queue import cancel
from tournaments import tasks
from tournaments.access import league_view
from tournaments.forms.archives import ArchiveForm
from tournaments.models import League, Role
from tournaments.services.archives.exporting import export_league
from tournaments.services.archives.uploads import keep_archive
from tournaments.services.leagues import check_address_is_free


@league_view(Role.ORGANISER)
def download(request: HttpRequest, league: League) -> FileResponse:
    """Written out first, so that a slow download keeps no transaction open."""
    with written_to_scratch() as file:
        export_league(league, file)
    name = f"{league.slug}-{timezone.localdate()}.json"
    return FileResponse(file, as_attachment=True, filename=name)


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    check_may_create_league(request)
    form = ArchiveForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            check_address_is_free(form.cleaned_data["slug"])
            kept = keep_archive(account_of(request), **form.cleaned_data)
            with kept.deleted_on_failure(), transaction.atomic():
                kept.job = tasks.import_archive.enqueue(user=kept.user, archive_id=kept.pk)
                kept.save(update_fields=["job"])
            return redirect(kept)
    return render(request, "archives/upload.html", {"form": form})


@login_required
def follow(request: HttpRequest, pk: int) -> HttpResponse:
    uploads = account_of(request).archive_uploads.select_related("job", "league")
    kept = get_object_or_404(uploads.exclude(job=None), pk=pk)
    if kept.league and not request.headers.get("HX-Request"):
        messages.success(request, f"{kept.league} is here. Invite its members again from Manage.")
        return redirect(kept.league)
    if kept.job and posted(request, "stop"):
        cancel(kept.job)
        return redirect(kept)
    return render(request, "archives/progress.html", {"upload": kept})
