"""A spreadsheet on its way in. It lives in the database, where any worker can reach it."""

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from jobs.models import Job
from tournaments.models.imports import MAX_FILE_NAME_LENGTH, Import
from tournaments.models.leagues import League


class Upload(models.Model):
    class Kind(models.TextChoices):
        RESULTS = "results"
        PLAYERS = "players"

    league = models.ForeignKey(League, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    file_name = models.CharField(max_length=MAX_FILE_NAME_LENGTH)
    size = models.PositiveIntegerField()
    choices = models.JSONField(default=dict)
    preview = models.JSONField(default=dict)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    # What was imported, in words. Once this is set, the file and its preview are gone.
    outcome = models.CharField(max_length=250, blank=True)
    batch = models.ForeignKey(Import, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.pk])

    def read(self) -> bytes:
        return b"".join(self.parts.order_by("pk").values_list("content", flat=True))


class UploadPart(models.Model):
    """A slice of the file, small enough to write without holding up other writers."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Part of {self.upload}"
