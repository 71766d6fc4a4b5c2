"""Matches in the admin site. Every change goes through the services."""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.authentication import account_of
from core.admin import UndeletableAdmin
from core.errors import Refusal
from core.forms import is_confirmed
from core.templatetags.ui import number, when
from core.wording import comma_list
from leagues.admin.match_forms import MatchAdminForm, ParticipationForm, ParticipationFormSet
from leagues.models import Match, Participation, Player
from leagues.rules.scores import write_games
from leagues.services import matches
from leagues.services.editing import edit_league
from leagues.services.match_search import matches_of

# More would hold SQLite's one write lock for seconds.
MOST_MATCHES_AT_ONCE = 200


class ParticipationInline(admin.TabularInline):
    model = Participation
    form = ParticipationForm
    formset = ParticipationFormSet
    fields = ["side", "player", "score", "place", "weight"]
    autocomplete_fields = ["player"]
    ordering = ["side", "pk"]
    verbose_name = _("player")
    verbose_name_plural = _("players")
    extra = 0
    min_num = 2


@admin.register(Match)
class MatchAdmin(UndeletableAdmin):
    form = MatchAdminForm
    fields = [
        *("discipline", "played_at", "event", "round", "games", "outcome"),
        *("first_side_at_home", "is_rated", "is_void", "keep_places"),
    ]
    autocomplete_fields = ["discipline"]
    inlines = [ParticipationInline]
    list_display = ["__str__", "score", "played", "discipline", "league", "is_rated", "is_void"]
    list_filter = ["discipline__league", "is_void", "is_rated", "outcome", "played_at"]
    ordering = ["-played_at", "-pk"]
    search_fields = ["event", "round"]
    search_help_text = _(
        "Players, an event or a round. “Ana Ben” finds the matches that have both."
    )
    actions = ["void", "restore"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        rows = Match.objects.with_players().select_related("discipline__league")
        return rows.order_by(*self.ordering)

    def get_search_results(
        self, request: HttpRequest, queryset: Any, search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        return matches_of(queryset, Player.objects.all(), search_term, self.search_fields), False

    def get_object(self, *args: Any, **kwargs: Any) -> Match | None:
        if match := super().get_object(*args, **kwargs):
            timezone.activate(match.league.tzinfo)
        return match

    @admin.display(description=_("score"))
    def score(self, match: Match) -> str:
        if match.was_cut_short:
            return f"{match.get_outcome_display()} {write_games(match.games, '–')}"
        if any(side.score is None for side in match.sides):
            places = comma_list(side.place for side in match.sides[:4])
            return _("places %(places)s") % {"places": places}
        return "–".join(number(side.score) for side in match.sides[:4])

    @admin.display(description=_("league"))
    def league(self, match: Match) -> str:
        return str(match.league)

    @admin.display(description=_("played"), ordering="played_at")
    def played(self, match: Match) -> str:
        return when(match.played_at.astimezone(match.league.tzinfo))

    def save_model(self, *args: Any, **kwargs: Any) -> None:
        """Do nothing: the match is saved together with its players, in `save_formset`."""

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        typed, actor, confirmed = form.instance, account_of(request), is_confirmed(request)
        formset.save(commit=False)  # Tells the admin's own history which rows differ.
        with edit_league(typed.league, actor):
            if change:
                match = matches.correct_match(
                    typed, formset.result, actor, discipline=typed.discipline, confirmed=confirmed
                )
            else:
                match = matches.record_match(typed.discipline, formset.result, actor)
            settle = matches.void_match if typed.is_void else matches.restore_match
            settle(match, actor, confirmed=confirmed)
        typed.pk, typed.sides = match.pk, match.sides

    @admin.action(description=_("Void the selected matches"), permissions=["change"])
    def void(self, request: HttpRequest, chosen: QuerySet[Match]) -> None:
        count = self._apply(request, chosen, matches.void_match)
        self.message_user(request, _("Voided: %(count)s.") % {"count": count})

    @admin.action(description=_("Restore the selected matches"), permissions=["change"])
    def restore(self, request: HttpRequest, chosen: QuerySet[Match]) -> None:
        count = self._apply(request, chosen, matches.restore_match)
        self.message_user(request, _("Restored: %(count)s.") % {"count": count})

    def _apply(
        self, request: HttpRequest, chosen: QuerySet[Match], service: Callable[..., Any]
    ) -> int:
        """Apply a service, and count the matches. One edit a league replays its ratings once."""
        rows = chosen.order_by("discipline__league_id", "played_at", "pk")
        selected = list(rows[: MOST_MATCHES_AT_ONCE + 1])
        if len(selected) > MOST_MATCHES_AT_ONCE:
            raise Refusal(
                _("Choose at most %(most)s matches at a time.") % {"most": MOST_MATCHES_AT_ONCE}
            )
        actor = account_of(request)
        with transaction.atomic():
            for league, in_league in groupby(selected, attrgetter("league")):
                with edit_league(league, actor):
                    for match in in_league:
                        service(match, actor, confirmed=is_confirmed(request))
        return len(selected)
