from django import forms

from core.forms import LimitedFileField
from leagues.forms.leagues import SLUG_LENGTH

MAX_UPLOAD_BYTES = 100 * 1024 * 1024
TOO_LARGE = (
    f"An archive can be at most {MAX_UPLOAD_BYTES >> 20} MB here. "
    "The site’s owner can import a larger one with the command import_league."
)


class ArchiveForm(forms.Form):
    file = LimitedFileField(
        MAX_UPLOAD_BYTES,
        TOO_LARGE,
        label="Archive",
        help_text=f"The JSON file from a league’s Export page, up to {MAX_UPLOAD_BYTES >> 20} MB.",
    )
    slug = forms.SlugField(
        label="Web address",
        required=False,
        max_length=SLUG_LENGTH,
        help_text="Leave it empty to keep the one it had. If that is taken, a number is added.",
    )
