"""How ratings answer the hooks of lower apps."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import Site
from core.hooks import housekeeping, warming_up
from leagues.activity import Vocabulary
from leagues.demo.leagues import Demo
from leagues.hooks import (
    activity_vocabulary,
    demo_building,
    players_merging,
    result_check,
    results_changed,
)
from leagues.models import Discipline, HistoryPoint, League, Player
from leagues.rules.results import Result
from ratings import systems
from ratings.activity import VOCABULARY
from ratings.club_nights.services import running
from ratings.demo import add_seasons_and_tiers, hold_club_night, make_draws_rare
from ratings.models import RatingSnapshot
from ratings.seasons.services import season_rules
from ratings.settings import services
from ratings.settings.services import draw_check
from ratings.snapshots.services import current, editions
from ratings.snapshots.tasks import replay, replay_later
from tournaments.hooks import seeding_strengths


@receiver(results_changed)
def follow_results(discipline: Discipline, since: HistoryPoint, **kwargs: Any) -> None:
    # The caller's copy may be from before the league was locked.
    discipline = Discipline.objects.select_related("league").get(pk=discipline.pk)
    if not editions.follow_change(discipline, since):
        replay_later(discipline.pk)


@receiver(players_merging)
def follow_merge(keep: Player, drop: Player, **kwargs: Any) -> None:
    running.merge_seats(keep, drop)
    season_rules.merge_starts(keep, drop)


@receiver(post_save, sender=Site)
def follow_site_switch(instance: Site, raw: bool, **kwargs: Any) -> None:
    """Replay the leagues that were rated with TrueSkill and must not be, or the reverse."""
    in_use = RatingSnapshot.objects.filter(stage=RatingSnapshot.Stage.CURRENT)
    rated_with_it = Q(parameters__has_key=systems.TrueSkill.key)
    wrong = in_use.filter(~rated_with_it if instance.offer_trueskill else rated_with_it)
    if not raw:
        for league in League.objects.filter(
            offer_trueskill=True, pk__in=wrong.values("discipline__league")
        ):
            services.follow_trueskill_switch(league)


@receiver(warming_up)
def compile_systems(**kwargs: Any) -> None:
    systems.warm_up()


@receiver(housekeeping)
def finish_replays(**kwargs: Any) -> None:
    """Try again where a replay has failed or was cancelled."""
    stale = RatingSnapshot.objects.filter(stage=RatingSnapshot.Stage.CURRENT, is_stale=True)
    for discipline_id in stale.values_list("discipline", flat=True):
        if not replay.jobs(str(discipline_id)).unfinished().exists():
            replay_later(discipline_id)
    editions.delete_discarded_editions()


@receiver(result_check)
def check_draws(discipline: Discipline, **kwargs: Any) -> Callable[[Result], None]:
    return draw_check(discipline)


@receiver(seeding_strengths)
def seed_by_rating(
    discipline: Discipline, teams: Sequence[Sequence[int]], **kwargs: Any
) -> list[float]:
    return current.seeding_strengths(discipline, teams)


@receiver(demo_building)
def add_to_demo(demo: Demo, **kwargs: Any) -> None:
    make_draws_rare(demo.leagues)
    add_seasons_and_tiers(demo.leagues)
    hold_club_night(demo.leagues, demo.rng)


@receiver(activity_vocabulary)
def word_activity(**kwargs: Any) -> Vocabulary:
    return VOCABULARY
