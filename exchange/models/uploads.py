"""An uploaded spreadsheet, from its preview to its import."""

from enum import StrEnum, auto

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core.fields import MessageField
from core.messages import MessageDecoder, MessageEncoder
from exchange.models.files import FilePart, KeptFile
from jobs.models import Job
from leagues.models.imports import Import
from leagues.models.leagues import League


class UploadQuerySet(models.QuerySet["Upload"]):
    def not_imported(self) -> "UploadQuerySet":
        return self.filter(outcome="")


class Upload(KeptFile):
    class Kind(models.TextChoices):
        RESULTS = "results", _("Results")
        PLAYERS = "players", _("Players")

    class State(StrEnum):
        """A job that ends without importing, however it ends, leads back to `IN_REVIEW`."""

        PREVIEWING = auto()
        IN_REVIEW = auto()
        IMPORTING = auto()
        IMPORTED = auto()
        UNDONE = auto()

    league = models.ForeignKey(League, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    size = models.PositiveIntegerField()
    choices = models.JSONField(default=dict)
    preview = models.JSONField(default=dict, encoder=MessageEncoder, decoder=MessageDecoder)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    # What was imported. Once this is set, the file and its preview are gone.
    outcome = MessageField(blank=True, editable=False)
    batch = models.ForeignKey(Import, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = UploadQuerySet.as_manager()

    class Meta:
        db_table = "tournaments_upload"

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.pk])

    @property
    def state(self) -> State:
        """Derive the state, so that a job that is cancelled or killed cannot leave a stale one."""
        if self.outcome:
            is_undone = self.batch and self.batch.is_discarded
            return self.State.UNDONE if is_undone else self.State.IMPORTED
        if self.job and not self.job.is_finished:
            return self.State.IMPORTING if self.preview else self.State.PREVIEWING
        return self.State.IN_REVIEW

    @property
    def is_busy(self) -> bool:
        return self.state in (self.State.PREVIEWING, self.State.IMPORTING)

    @property
    def can_be_undone(self) -> bool:
        """Whether its import stands. A file that added nothing has none."""
        return self.state is self.State.IMPORTED and self.batch is not None


class UploadPart(FilePart):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")

    class Meta:
        db_table = "tournaments_uploadpart"
