"""The pages that upload, review, import and undo a spreadsheet."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.authentication import account_of
from core.errors import NeedsConfirmation
from core.forms import ask_first, is_confirmed, posted, refusals_on
from core.paging import page_of
from exchange.models import Upload
from exchange.sheets import tasks
from exchange.sheets.forms import SheetUploadForm, UploadReviewForm
from exchange.sheets.presenters import EXAMPLES, preview_notice
from exchange.sheets.services.previews import UploadPreview
from exchange.sheets.services.undo import undo_consequences, undo_import
from exchange.sheets.services.uploads import (
    discard_upload,
    hand_to_job,
    is_quick_to_preview,
    keep_upload,
    make_preview,
    save_choices,
)
from jobs.queue import cancel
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
        "unfinished": league.uploads.not_imported().defer("preview").order_by("-pk"),
        "page": page_of(request, published.select_related("user").order_by("-pk")),
    }
    return render(request, "exchange/sheets/imports.html", context)


@upload_view
def review(request: HttpRequest, upload: Upload) -> HttpResponse:
    if upload.state is not Upload.State.IN_REVIEW:
        page = "working" if upload.is_busy else "done"
        return render(request, f"exchange/sheets/{page}.html", {"upload": upload})
    form = UploadReviewForm(posted(request), upload)
    if form.is_valid():
        if form.is_importing:
            _enqueue(upload, asdict(form.choices), to_import=True)
            return redirect(upload)
        if "import" in request.POST:
            messages.info(request, _("The preview has changed. Check it, and then import."))
        _preview(upload, asdict(form.choices))
        return redirect(upload)
    notice = preview_notice(form.preview, has_errors=bool(form.errors))
    context = {"upload": upload, "preview": form.preview, "notice": notice, "form": form}
    return render(request, "exchange/sheets/review.html", context)


@require_POST
@upload_view
def discard(request: HttpRequest, upload: Upload) -> HttpResponse:
    if upload.job and upload.is_busy:
        # Nothing is lost by this: the upload stays, and can be imported later.
        cancel(upload.job)
        return redirect(upload)
    if not UploadPreview(**upload.preview).is_bad_file:
        question = _("Discard %(file)s?") % {"file": upload}
        ask_first(request, question, [_("The upload goes, with your choices about it.")])
    discard_upload(upload)
    return redirect("imports", upload.league.slug)


@require_POST
@row_view(Import.objects.filter(is_published=True).select_related("league"), Role.ORGANISER)
def undo(request: HttpRequest, batch: Import) -> HttpResponse:
    if not is_confirmed(request):
        question = _("Undo the import of %(file)s?") % {"file": batch}
        raise NeedsConfirmation(question, details=undo_consequences(batch))
    undo_import(batch, account_of(request))
    # Should this be lost, housekeeping clears the rows.
    tasks.clear_imports.enqueue(key="clear")
    messages.success(request, _("The import of %(file)s was undone.") % {"file": batch})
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
        _preview(upload, {name: value for name, value in given.items() if value})
    return upload


def _preview(upload: Upload, choices: dict[str, Any]) -> None:
    if is_quick_to_preview(upload):
        save_choices(upload, choices)
        make_preview(upload)
    else:
        _enqueue(upload, choices, to_import=False)


@transaction.atomic
def _enqueue(upload: Upload, choices: dict[str, Any], *, to_import: bool) -> None:
    task = tasks.import_upload if to_import else tasks.preview_upload
    job = task.enqueue(
        user=upload.user, key=str(upload.pk), party=upload.league_id, upload_id=upload.pk
    )
    hand_to_job(upload, job, choices, to_import=to_import)
