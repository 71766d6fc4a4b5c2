from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import LimitedFileField
from core.messages import gettext
from leagues.forms.leagues import SLUG_LENGTH

MAX_UPLOAD_BYTES = 100 * 1024 * 1024
_LIMIT = {"megabytes": MAX_UPLOAD_BYTES >> 20}
TOO_LARGE = gettext(
    "An archive can be at most %(megabytes)s MB here. "
    "The site’s owner can import a larger one with the command import_league."
)


class ArchiveForm(forms.Form):
    file = LimitedFileField(
        MAX_UPLOAD_BYTES,
        TOO_LARGE % _LIMIT,
        label=_("Archive"),
        help_text=gettext("The JSON file from a league’s Export page, up to %(megabytes)s MB.")
        % _LIMIT,
    )
    slug = forms.SlugField(
        label=_("Web address"),
        required=False,
        max_length=SLUG_LENGTH,
        help_text=_("Leave it empty to keep the one it had. If that is taken, a number is added."),
    )
