"""A place to play, which a league's tournaments, events and club nights all share."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from leagues.models.leagues import League

MAX_COURT_LENGTH = 40


class Court(models.Model):
    league = models.ForeignKey(
        League, models.CASCADE, related_name="courts", verbose_name=_("league")
    )
    name = models.CharField(_("name"), max_length=MAX_COURT_LENGTH)
    # Every day, by the league's clocks. One that closes before it opens is open past midnight.
    opens_at = models.TimeField(_("opens at"), null=True, blank=True)
    closes_at = models.TimeField(_("closes at"), null=True, blank=True)
    is_closed = models.BooleanField(
        pgettext_lazy("a court is", "closed"),
        default=False,
        help_text=_("Nothing is planned on it or called to it until you open it again."),
    )

    class Meta:
        ordering = ["pk"]
        verbose_name = _("court")
        verbose_name_plural = _("courts")

    def __str__(self) -> str:
        return self.name
