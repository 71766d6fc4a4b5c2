"""Forgetting what people told an event: with time, and when a player is anonymised."""

from datetime import timedelta

from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from events.models import Absence, Answer, Event, EventSignUp
from leagues.hooks import Consequences
from leagues.models import Player
from leagues.services.editing import edit_league


def forget_old_details() -> None:
    """Delete the sign-ups and absences of each event that ended its `keep_days` ago."""
    has_details = Q(Exists(EventSignUp.objects.filter(event=OuterRef("pk"))))
    has_details |= Q(Exists(Absence.objects.filter(event=OuterRef("pk"))))
    events = Event.objects.filter(has_details, league__hidden=None).select_related("league")
    for event in events.annotate(end=Max("sessions__end")):
        if event.end + timedelta(event.keep_days) <= timezone.now():
            with edit_league(event.league):
                event.sign_ups.all().delete()
                event.absences.all().delete()


def consequences(player: Player) -> Consequences | None:
    sign_ups = EventSignUp.objects.filter(players=player)
    if not (sign_ups.exists() or Absence.objects.filter(player=player).exists()):
        return None
    texts = {text for pair in sign_ups.values_list("contact", "club") for text in pair}
    texts.update(Answer.objects.filter(sign_up__in=sign_ups).values_list("text", flat=True))
    line = _("The contacts, clubs, answers and absences that events hold of them are deleted.")
    return Consequences([line], texts)


def forget_player(player: Player) -> None:
    EventSignUp.objects.filter(players=player).delete()
    Absence.objects.filter(player=player).delete()


def merge_details(keep: Player, drop: Player) -> None:
    for sign_up in EventSignUp.objects.filter(players=drop):
        sign_up.players.add(keep)
    Absence.objects.filter(player=drop).update(player=keep)
