"""Seasons with their stories, and the players and matches that those name."""

from datetime import date, timedelta
from typing import NamedTuple

from django.utils import timezone

from leagues.models import Match, Player
from leagues.rules.results import competition_ranks
from ratings.models import Season
from ratings.seasons.rules.season_rules import SeasonRules
from ratings.seasons.rules.stories import Campaign, Story
from ratings.seasons.services.season_rules import rules_on_offer
from ratings.seasons.services.season_stories import current_rules, current_story, finished_stories
from ratings.snapshots.services.current import Ratings
from ratings.snapshots.services.history import start_of_history, starting_ratings


class Chapter(NamedTuple):
    season: Season
    last_day: date | None  # None while it is under way.
    story: Story
    champions: list[Player]
    rules: SeasonRules
    following: Season | None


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
    """Oldest first, from any play before the first season. Call it in the snapshot of `ratings`."""
    seasons = list(ratings.discipline.seasons.all())
    if not seasons:
        return []
    stories = [*finished_stories(ratings, seasons), current_story(ratings, seasons[-1])]
    players = Player.objects.in_bulk({each.player_id for s in stories for each in s.champions})

    def chapter(season: Season, following: Season | None, story: Story) -> Chapter:
        rules = following.rules_before if following else current_rules(ratings)
        return Chapter(
            season,
            _day_before(following) if following else None,
            story,
            [players[each.player_id] for each in story.champions if each.player_id in players],
            rules_on_offer(rules, ratings.settings),
            following,
        )

    told = zip([_season_before(seasons[0]), *seasons], [*seasons, None], stories, strict=True)
    return [chapter(season, following, story) for season, following, story in told if season]


def is_ranked_as_today(chapter: Chapter, ratings: Ratings) -> bool:
    """Whether the ranking on a finished season's last day has the ratings of its table."""
    if chapter.following is None:
        return True
    then, now = chapter.following.starts_before, ratings.discipline.starting_ratings
    system = chapter.rules.system(chapter.rules.ranking)
    return system == ratings.ranking and starting_ratings(then) == starting_ratings(now)


def _season_before(first: Season) -> Season | None:
    """The play before the first season, if there was any. It has no row: it follows the matches."""
    start = start_of_history(first.discipline)
    if start and start < first.starts_at:
        return Season(discipline=first.discipline, name=f"Before {first.name}", starts_at=start)
    return None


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
