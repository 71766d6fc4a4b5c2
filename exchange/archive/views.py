"""Downloading and uploading a league's archive."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import check_may_create_league
from accounts.authentication import account_of
from core.files import written_to_scratch
from core.forms import posted, refusals_on
from exchange.archive import tasks
from exchange.archive.forms import ArchiveForm
from exchange.archive.services.exporting import export_league
from exchange.archive.services.uploads import store_archive
from jobs.queue import cancel
from leagues.access import league_view
from leagues.models import League, Role
from leagues.services.leagues import check_address_is_free


@league_view(Role.ORGANISER)
def download(request: HttpRequest, league: League) -> FileResponse:
    """Send the archive. It is written out first, so that a slow download holds no transaction."""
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
            stored = store_archive(account_of(request), **form.cleaned_data)
            with stored.deleted_on_failure(), transaction.atomic():
                stored.job = tasks.import_archive.enqueue(user=stored.user, archive_id=stored.pk)
                stored.save(update_fields=["job"])
            return redirect(stored)
    return render(request, "exchange/archive/upload.html", {"form": form})


@login_required
def upload_progress(request: HttpRequest, pk: int) -> HttpResponse:
    uploads = account_of(request).archive_uploads.select_related("job", "league")
    stored = get_object_or_404(uploads.exclude(job=None), pk=pk)
    if stored.league and not request.headers.get("HX-Request"):
        message = _("%(league)s is here. Invite its members again from Manage.")
        messages.success(request, message % {"league": stored.league})
        return redirect(stored.league)
    if stored.job and posted(request, "stop"):
        cancel(stored.job)
        return redirect(stored)
    return render(request, "exchange/archive/progress.html", {"upload": stored})
