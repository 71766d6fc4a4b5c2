"""Bringing a spreadsheet in: upload, review, progress, and undo."""

from dataclasses import asdict

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.authentication import account_of
from core.errors import NeedsConfirmation
from core.forms import ask_first, is_confirmed, posted, refusals_on
from core.paging import page_of
from exchange.models import Upload
from exchange.sheets import tasks
from exchange.sheets.forms import ReviewForm, SheetUploadForm
from exchange.sheets.reader.examples import EXAMPLES
from exchange.sheets.services.undo import undo_consequences, undo_import
from exchange.sheets.services.uploads import (
    discard_upload,
    is_quick_to_preview,
    keep_upload,
    make_preview,
)
from jobs.queue import Task, cancel
from leagues.access import league_view, row_view
from leagues.models import Import, League, Role

upload_view = row_view(Upload.objects.select_related("league", "job", "batch"), Role.ORGANISER)


@league_view(Role.ORGANISER)
def imports(request: HttpRequest, league: League) -> HttpResponse:
    form = SheetUploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            kind = form.cleaned_data["kind"]
            return redirect(start_upload(league, account_of(request), kind, form.content))
    published = league.imports.filter(is_published=True).defer("starting_ratings", "match_ids")
    context = {
        "form": form,
        "examples": EXAMPLES,
        "unfinished": league.uploads.filter(outcome="").defer("preview").order_by("-pk"),
        "page": page_of(request, published.select_related("user").order_by("-pk")),
    }
    return render(request, "exchange/sheets/imports.html", context)


@upload_view
def review(request: HttpRequest, upload: Upload) -> HttpResponse:
    if upload.outcome:
        return render(request, "exchange/sheets/done.html", {"upload": upload})
    if upload.job and not upload.job.is_finished:
        return render(request, "exchange/sheets/working.html", {"upload": upload})
    form = ReviewForm(posted(request), upload)
    if form.is_valid():
        upload.choices = asdict(form.choices)
        if form.is_importing:
            _follow(upload, tasks.import_upload)
            return redirect(upload)
        if "import" in request.POST:
            messages.info(request, "The preview has changed. Check it, and then import.")
        _preview(upload)
        return redirect(upload)
    context = {"upload": upload, "preview": upload.preview, "form": form}
    return render(request, "exchange/sheets/review.html", context)


@require_POST
@upload_view
def discard(request: HttpRequest, upload: Upload) -> HttpResponse:
    if upload.job and not upload.job.is_finished:
        # Nothing is lost by this: the upload stays, and can be imported later.
        cancel(upload.job)
        return redirect(upload)
    if upload.preview.get("problem", {}).get("field") != "file":
        ask_first(request, f"Discard {upload}?", ["The upload goes, with your choices about it."])
    discard_upload(upload)
    return redirect("imports", upload.league.slug)


@require_POST
@row_view(Import.objects.filter(is_published=True).select_related("league"), Role.ORGANISER)
def undo(request: HttpRequest, batch: Import) -> HttpResponse:
    if not is_confirmed(request):
        raise NeedsConfirmation(f"Undo the import of {batch}?", details=undo_consequences(batch))
    undo_import(batch, account_of(request))
    # Should this be lost, housekeeping clears the rows.
    tasks.clear_imports.enqueue(key="clear")
    messages.success(request, f"The import of {batch} was undone.")
    return redirect("imports", batch.league.slug)


def start_upload(
    league: League,
    user: User | None,
    kind: str,
    file: File,
    discipline: str = "",
    encoding: str = "",
) -> Upload:
    """Keep a file, and have its preview made."""
    upload = keep_upload(league, user, kind, file)
    with upload.deleted_on_failure():
        given = {"discipline": discipline, "encoding": encoding}
        upload.choices = {name: value for name, value in given.items() if value}
        _preview(upload)
    return upload


def _preview(upload: Upload) -> None:
    # If this is cut short, no preview must stay that was made with other choices.
    upload.preview = {}
    if is_quick_to_preview(upload):
        Upload.objects.filter(pk=upload.pk).update(choices=upload.choices, preview={}, job=None)
        make_preview(upload)
    else:
        _follow(upload, tasks.preview_upload)


@transaction.atomic
def _follow(upload: Upload, task: Task) -> None:
    upload.job = task.enqueue(user=upload.user, key=str(upload.pk), upload_id=upload.pk)
    upload.save(update_fields=["choices", "preview", "job"])
