from django.contrib import admin

from core.admin import ReadOnlyAdmin
from jobs.models import Job


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "state", "queue", "attempts", "user", "created_at", "finished_at"]
    list_filter = ["state", "queue", "task"]
    list_select_related = ["user"]
    search_fields = ["task", "key", "error"]
