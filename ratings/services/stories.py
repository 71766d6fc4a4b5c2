"""Seasons with their stories, and the players and matches that those name."""

from datetime import date, timedelta
from hashlib import sha256
from itertools import zip_longest
from typing import NamedTuple

from django.utils import timezone

from core.cache import cached
from ratings.models import Season
from ratings.records.stories import Campaign, Story, tell_stories
from ratings.services.careers import every_career
from ratings.services.current import Ratings
from ratings.systems import days
from tournaments.models import Match, Player
from tournaments.results import competition_ranks

SECONDS_CACHED = 24 * 60 * 60


class Chapter(NamedTuple):
    season: Season
    last_day: date | None  # None while it is under way.
    story: Story
    champions: list[Player]


class Feat(NamedTuple):
    player: Player
    campaign: Campaign


class Honours(NamedTuple):
    table: list[tuple[int, Feat]]  # With ranks.
    most_improved: Feat | None
    longest_streak: Feat | None
    busiest: Feat | None
    upset: Match | None


def chapters_of(ratings: Ratings) -> list[Chapter]:
    """Oldest first. Call it in the snapshot of `ratings`."""
    seasons = list(ratings.discipline.seasons.all())
    stories = _stories(ratings, [days(season.starts_at) for season in seasons])
    players = Player.objects.in_bulk({each.player_id for s in stories for each in s.champions})
    return [
        Chapter(
            season,
            _day_before(following) if following else None,
            story,
            [players[each.player_id] for each in story.champions if each.player_id in players],
        )
        for (season, following), story in zip(
            zip_longest(seasons, seasons[1:]), stories, strict=True
        )
    ]


def honours_of(story: Story) -> Honours:
    singled_out = [story.most_improved, story.longest_streak, story.busiest]
    ids = {each.player_id for each in [*story.table, *singled_out] if each}
    players = Player.objects.in_bulk(ids)

    def feat(campaign: Campaign | None) -> Feat | None:
        # Stale ratings may hold a player who has since been merged into another.
        player = players.get(campaign.player_id) if campaign else None
        return Feat(player, campaign) if player and campaign else None

    ranks = competition_ranks([-each.rating for each in story.table])
    lines = zip(ranks, map(feat, story.table), strict=True)
    upsets = Match.objects.with_players().filter(pk=story.upset.match_id) if story.upset else []
    return Honours(
        table=[(rank, line) for rank, line in lines if line],
        most_improved=feat(story.most_improved),
        longest_streak=feat(story.longest_streak),
        busiest=feat(story.busiest),
        upset=next(iter(upsets), None),
    )


def _day_before(season: Season) -> date:
    return timezone.localdate(season.starts_at - timedelta(microseconds=1))


def _stories(ratings: Ratings, starts: list[float]) -> list[Story]:
    """Telling them reads every curve, so they are cached under all that they depend on."""
    if not starts:
        return []
    rules = ratings.ranking, ratings.forecasting, ratings.settings.least_matches
    facts = ratings.table.token, ratings.table.revision, starts, rules
    key = f"stories:{sha256(repr(facts).encode()).hexdigest()}"
    return cached(
        list[Story],
        key,
        SECONDS_CACHED,
        lambda: tell_stories(every_career(ratings), starts, *rules),
    )
