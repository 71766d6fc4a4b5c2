"""A spreadsheet on its way in."""

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from exchange.models.files import FilePart, KeptFile
from jobs.models import Job
from leagues.models.imports import Import
from leagues.models.leagues import League


class Upload(KeptFile):
    class Kind(models.TextChoices):
        RESULTS = "results"
        PLAYERS = "players"

    league = models.ForeignKey(League, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    size = models.PositiveIntegerField()
    choices = models.JSONField(default=dict)
    preview = models.JSONField(default=dict)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    # What was imported, in words. Once this is set, the file and its preview are gone.
    outcome = models.CharField(max_length=250, blank=True)
    batch = models.ForeignKey(Import, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "tournaments_upload"

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.pk])


class UploadPart(FilePart):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")

    class Meta:
        db_table = "tournaments_uploadpart"
