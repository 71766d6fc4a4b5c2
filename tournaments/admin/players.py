from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from accounts.authentication import account_of
from core.admin import UndeletableAdmin
from core.forms import refusals_on
from tournaments.models import Player
from tournaments.names import tidy_name
from tournaments.services import players


class PlayerAdminForm(forms.ModelForm):
    def clean(self) -> None:
        league = self.instance.league if self.instance.pk else self.cleaned_data.get("league")
        if league and "name" in self.cleaned_data:
            with refusals_on(self):
                player = Player(pk=self.instance.pk, league=league)
                players.check_name_is_free(player, tidy_name(self.cleaned_data["name"]))


@admin.register(Player)
class PlayerAdmin(UndeletableAdmin):
    form = PlayerAdminForm
    fields = ["league", "name", "is_retired", "user"]
    autocomplete_fields = ["league"]
    list_display = ["name", "league", "is_retired", "user"]
    list_filter = ["league", "is_retired"]
    list_select_related = ["league", "user"]
    ordering = ["league_id", "key"]
    search_fields = ["name", "key", "likeness"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["league", "user"] if obj else ["user"]

    def save_model(
        self, request: HttpRequest, obj: Player, form: forms.ModelForm, change: bool
    ) -> None:
        actor = account_of(request)
        if not change:
            obj.pk = players.add_player(obj.league, obj.name, actor).pk
        players.update_player(obj, actor, name=obj.name, is_retired=obj.is_retired)
