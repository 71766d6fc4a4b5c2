"""A league on its way in from an archive."""

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from exchange.models.files import FilePart, KeptFile
from jobs.models import Job
from leagues.models.leagues import League


class ArchiveUpload(KeptFile):
    user = models.ForeignKey(User, models.CASCADE, related_name="archive_uploads")
    slug = models.SlugField(blank=True, db_index=False)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    # Set in the transaction that publishes it.
    league = models.ForeignKey(League, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "tournaments_archiveupload"

    def get_absolute_url(self) -> str:
        return reverse("archive_upload", args=[self.pk])


class ArchivePart(FilePart):
    upload = models.ForeignKey(ArchiveUpload, models.CASCADE, related_name="parts")

    class Meta:
        db_table = "tournaments_archivepart"
