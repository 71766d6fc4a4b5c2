from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class UndeletableAdmin(admin.ModelAdmin):
    """An admin that cannot delete, for rows that only a service may delete."""

    show_full_result_count = False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(UndeletableAdmin):
    """An admin that only shows, for rows that are derived or that only a service may write."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
