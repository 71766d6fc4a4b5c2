"""An import, whose rows are written in short batches and appear all at once."""

from typing import TypeVar

from django.contrib.auth.models import User
from django.db import models

from tournaments.models.leagues import League

Row = TypeVar("Row", bound=models.Model)


class Import(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="imports")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    is_published = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Import {self.pk}"


class PublishedManager(models.Manager[Row]):
    """Leaves out the rows of imports that are not published."""

    def get_queryset(self) -> models.QuerySet[Row]:
        hidden = Import.objects.filter(is_published=False)
        return super().get_queryset().exclude(batch__in=hidden)
