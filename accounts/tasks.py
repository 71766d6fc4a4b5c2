from allauth.account.models import EmailConfirmationHMAC
from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy

from accounts.passwords import reset_path
from accounts.services import address_to_confirm
from core.errors import Refusal
from core.messages import gettext as _
from jobs.attempts import Attempt
from jobs.models import Queue
from jobs.queue import task


@task("accounts.email_reset_link", Queue.QUICK, gettext_lazy("Email a link to reset a password"))
def email_reset_link(
    attempt: Attempt, *, user_id: int, language: str = settings.LANGUAGE_CODE
) -> None:
    """Email a reset link, which is made here so that it is never stored with the job."""
    if user := User.objects.filter(pk=user_id, is_active=True).first():
        _send_link(user, "reset_email", reset_path(user), language)


@task(
    "accounts.email_confirmation_link",
    Queue.QUICK,
    gettext_lazy("Email a link to confirm an address"),
)
def email_confirmation_link(attempt: Attempt, *, user_id: int, language: str) -> None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user and (address := address_to_confirm(user)):
        path = reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key])
        _send_link(user, "confirmation_email", path, language)


def _send_link(user: User, template: str, path: str, language: str) -> None:
    context = {"account": user, "link": settings.PUBLIC_URL + path}
    with translation.override(language):
        subject = render_to_string(f"accounts/{template}_subject.txt").strip()
        text = render_to_string(f"accounts/{template}.txt", context)
    try:
        send_mail(subject, text, None, [user.email])
    except OSError as error:
        message = _("The mail server did not take the message: %(error)s")
        raise Refusal(message % {"error": error}) from error
