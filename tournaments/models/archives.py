"""A league on its way in from an archive."""

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone

from jobs.models import Job
from tournaments.models.files import FilePart, KeptFile
from tournaments.models.leagues import League


class Draft(models.Model):
    """Marks a league that is being written or erased. Nobody sees it while this row exists."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="draft")
    # Emptied once the league is given up, so that it can never be published half erased.
    heartbeat_at = models.DateTimeField(default=timezone.now, null=True)

    def __str__(self) -> str:
        return f"Draft league {self.pk}"


class ArchiveUpload(KeptFile):
    user = models.ForeignKey(User, models.CASCADE, related_name="archive_uploads")
    slug = models.SlugField(blank=True, db_index=False)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    # Set in the transaction that publishes it.
    league = models.ForeignKey(League, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def get_absolute_url(self) -> str:
        return reverse("archive_upload", args=[self.pk])


class ArchivePart(FilePart):
    upload = models.ForeignKey(ArchiveUpload, models.CASCADE, related_name="parts")
