"""Events in the admin site. They change only on their own pages."""

from django.contrib import admin

from core.admin import ReadOnlyAdmin
from events.models import Event


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    fields = ["name", "league", "rest_minutes", "sign_up_open", "keep_days", "created_at"]
    list_display = ["name", "league", "created_at"]
    list_filter = ["league"]
    list_select_related = ["league"]
    search_fields = ["name"]
