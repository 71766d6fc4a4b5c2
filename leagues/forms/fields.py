"""Fields that several forms have."""

from django import forms

from leagues.rules.names import MAX_NAME_LENGTH


def name_field(label: str, *, required: bool = True, placeholder: str = "") -> forms.CharField:
    """A player's name, with suggestions from the page's `{% player_names %}`."""
    widget = forms.TextInput(
        {"list": "player-names", "autocomplete": "off", "autocapitalize": "words"}
    )
    if placeholder:
        widget.attrs["placeholder"] = placeholder
    return forms.CharField(
        label=label, max_length=MAX_NAME_LENGTH, required=required, widget=widget
    )
