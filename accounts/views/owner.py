"""The pages of the site's owner."""

from copy import copy

from allauth.mfa.models import Authenticator
from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import services
from accounts.access import owner_required
from accounts.forms import SiteForm
from accounts.hooks import site_panels
from accounts.models import Site
from accounts.passwords import reset_path
from core.forms import ask_first, posted
from core.hooks import ask
from core.links import public_url
from core.paging import page_of
from core.stale_forms import edit_form
from jobs import broker, overview, queue
from jobs.models import Job

JOBS_LISTED = 20


@owner_required
def site_settings(request: HttpRequest) -> HttpResponse:
    site = Site.load()
    with edit_form(posted(request), lambda data: SiteForm(data, instance=copy(site)), site) as form:
        if form.is_valid():
            form.save()
            messages.success(request, _("The site's settings are saved."))
            return redirect("site_settings")
    context = {"form": form, "panels": ask(site_panels)}
    return render(request, "accounts/site_settings.html", context)


@owner_required
def site_accounts(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("q", "").replace("\0", "").strip()[:150]
    found = User.objects.filter(Q(username__icontains=typed) | Q(email__icontains=typed))
    found = found.annotate(has_codes=Exists(Authenticator.objects.filter(user=OuterRef("pk"))))
    context = {"page": page_of(request, found.order_by(Lower("username"), "pk"))}
    return render(request, "accounts/site_accounts.html", context)


@never_cache
@require_POST
@owner_required
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(User, pk=pk, is_active=True)
    context = {"account": account, "link": public_url(request, reset_path(account))}
    return render(request, "accounts/reset_link.html", context)


@require_POST
@owner_required
def remove_two_factor(request: HttpRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(User, pk=pk)
    if account == request.user:  # One's own page asks for the password.
        return redirect("mfa_deactivate_totp")
    question = _("%(account)s will sign in without a code. Be sure that it is they who ask.")
    ask_first(request, question % {"account": account})
    services.remove_two_factor(account)
    messages.success(request, _("Two-factor codes are off."))
    return redirect("site_accounts")


@owner_required
def site_jobs(request: HttpRequest) -> HttpResponse:
    jobs = Job.objects.filter(parent=None).select_related("user").defer("arguments", "result")
    failed = jobs.filter(state=Job.State.FAILED).order_by("-finished_at", "-pk")
    context = {
        "queues": overview.queues(),
        "broker_answers": broker.answers(),
        "under_way": jobs.unfinished().order_by("pk")[:JOBS_LISTED],
        "page": page_of(request, failed, JOBS_LISTED),
    }
    return render(request, "accounts/site_jobs.html", context)


@require_POST
@owner_required
def retry_job(request: HttpRequest, pk: int) -> HttpResponse:
    queue.retry(get_object_or_404(Job, pk=pk, parent=None))
    messages.success(request, _("The job is in line again."))
    return redirect("site_jobs")
