from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy

from accounts.passwords import reset_path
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
        context = {"account": user, "link": settings.PUBLIC_URL + reset_path(user)}
        with translation.override(language):
            subject = render_to_string("accounts/reset_email_subject.txt").strip()
            text = render_to_string("accounts/reset_email.txt", context)
        try:
            send_mail(subject, text, None, [user.email])
        except OSError as error:
            message = _("The mail server did not take the message: %(error)s")
            raise Refusal(message % {"error": error}) from error
