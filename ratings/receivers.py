from typing import Any

from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import Site
from core.signals import housekeeping, warming_up
from ratings import systems
from ratings.models import Edition
from ratings.services import club_nights, editions, season_rules, settings
from ratings.tasks.replays import replay, replay_later
from tournaments.models import Discipline, HistoryPoint, League, Player
from tournaments.signals import players_merging, results_changed


@receiver(results_changed)
def follow_results(discipline: Discipline, since: HistoryPoint, **kwargs: Any) -> None:
    # The caller's copy may be from before the league was locked.
    discipline = Discipline.objects.select_related("league").get(pk=discipline.pk)
    if not editions.follow_change(discipline, since):
        replay_later(discipline.pk)


@receiver(players_merging)
def follow_merge(keep: Player, drop: Player, **kwargs: Any) -> None:
    club_nights.merge_seats(keep, drop)
    season_rules.merge_starts(keep, drop)


@receiver(post_save, sender=Site)
def follow_site_switch(instance: Site, raw: bool, **kwargs: Any) -> None:
    """Replay the leagues that were rated with TrueSkill and must not be, or the reverse."""
    current = Edition.objects.filter(stage=Edition.Stage.CURRENT)
    rated_with_it = Q(parameters__has_key=systems.TrueSkill.key)
    wrong = current.filter(~rated_with_it if instance.offer_trueskill else rated_with_it)
    if not raw:
        for league in League.objects.filter(
            offer_trueskill=True, pk__in=wrong.values("discipline__league")
        ):
            settings.follow_trueskill_switch(league)


@receiver(warming_up)
def compile_systems(**kwargs: Any) -> None:
    systems.warm_up()


@receiver(housekeeping)
def finish_replays(**kwargs: Any) -> None:
    """Try again where a replay has failed or was cancelled."""
    stale = Edition.objects.filter(stage=Edition.Stage.CURRENT, is_stale=True)
    for discipline_id in stale.values_list("discipline", flat=True):
        if not replay.jobs(str(discipline_id)).unfinished().exists():
            replay_later(discipline_id)
    editions.delete_discarded_editions()
