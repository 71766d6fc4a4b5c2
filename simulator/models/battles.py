"""Scenarios that people keep, and the runs that they ask of them."""

import secrets
from functools import cached_property
from typing import ClassVar

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from jobs.models import Job
from leagues.models import League
from simulator.battles.rules import builtin
from simulator.battles.rules.scenario import Scenario


def random_key() -> str:
    """An address that can be shared but not guessed."""
    return secrets.token_hex(8)


class HasScenario(models.Model):
    key = models.SlugField(unique=True, default=random_key, editable=False)
    document = models.JSONField()

    url_name: ClassVar[str]

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        return reverse(self.url_name, args=[self.key])

    @cached_property
    def scenario(self) -> Scenario:
        return Scenario.model_validate(self.document)


class SavedScenario(HasScenario):
    """In a league, it is as private as the league. Otherwise anyone with its address can look."""

    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="scenarios")
    league = models.ForeignKey(
        League, models.CASCADE, null=True, blank=True, related_name="scenarios"
    )
    updated_at = models.DateTimeField(auto_now=True)

    url_name = "scenario"

    class Meta:
        ordering = ["-updated_at", "-pk"]
        verbose_name = "scenario"

    def __str__(self) -> str:
        return self.document["name"]

    @classmethod
    def builtin(cls, slug: str) -> "SavedScenario":
        """It has no row, so that every site has it and an upgrade renews it."""
        return cls(key=slug, document=builtin.builtin(slug).document())

    @property
    def is_builtin(self) -> bool:
        return self.key in builtin.SLUGS


class Method(models.TextChoices):
    AUTO = "auto", "Exact or sampled"
    SEARCH = "search"
    EXACT = "exact"
    SAMPLE = "sample"
    SWEEP = "sweep", "Balance sweep"


class BattleRun(HasScenario):
    """One question about a scenario, with the scenario as it was then."""

    saved = models.ForeignKey(SavedScenario, models.CASCADE, null=True, related_name="runs")
    builtin = models.SlugField(blank=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="battle_runs")
    method = models.CharField(
        max_length=10, choices=Method, help_text="An automatic run changes to the method it used."
    )
    is_automatic = models.BooleanField(default=False)
    options = models.JSONField(default=dict)
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    answer = models.JSONField(null=True)
    headline = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    url_name = "battle_run"

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.document['name']}: {self.get_method_display().lower()}"

    @cached_property
    def source(self) -> SavedScenario:
        return self.saved or SavedScenario.builtin(self.builtin)

    @property
    def league(self) -> League | None:
        return self.source.league

    @property
    def is_under_way(self) -> bool:
        return not self.headline and self.job is not None and not self.job.is_finished
