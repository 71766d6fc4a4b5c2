"""One player's standing, matches and rivals, and what two players have done to each other."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from core.charts import Chart
from leagues.models import Discipline, Match, Participation, Player
from leagues.models.matches import MatchQuerySet, PlayedSide
from ratings.leaderboards.rules.careers import Career, Finish, Record
from ratings.leaderboards.rules.charts import rating_chart
from ratings.leaderboards.rules.ranking import PlayerStanding
from ratings.leaderboards.services.tiers import Badge, TierScale
from ratings.snapshots.rules.curves import PlayerOutcome
from ratings.snapshots.services.current import Ratings
from ratings.snapshots.services.curves import careers_of
from ratings.systems import System, days

RIVALS_SHOWN = 5


class Profile(NamedTuple):
    player: Player
    standing: PlayerStanding
    career: Career
    peak: float
    badge: Badge | None
    next_badge: Badge | None


class Rival(NamedTuple):
    player: Player
    record: Record  # Against them.


class Appearance(NamedTuple):
    """A match as one of its players saw it."""

    match: Match
    side: PlayedSide
    partners: list[Player]
    opponents: list[PlayedSide]
    rating: float | None  # None where the match is not in the ratings.
    change: float | None

    @property
    def finish(self) -> Finish:
        place = self.side.place if len(self.opponents) > 1 else None
        if self.side.place > 1:
            return Finish(PlayerOutcome.LOSS, place)
        is_shared = any(side.place == 1 for side in self.opponents)
        return Finish(PlayerOutcome.DRAW if is_shared else PlayerOutcome.WIN, place)


def profile_of(ratings: Ratings, system: System, player: Player) -> Profile | None:
    """Load a player's profile, if they are rated. Call it in the transaction of `ratings`."""
    standing = ratings.board(system).standing_of(player.pk)
    if standing is None:
        return None
    career = careers_of(ratings, system, [player.pk])[player.pk]
    tiers = TierScale.of(ratings.discipline, system)
    peak = max(career.shown.rating.max(), standing.rating)
    badges = tiers.badge_of(standing), tiers.next_for(standing)
    return Profile(player, standing, career, float(peak), *badges)


def chart_of(ratings: Ratings, system: System, profiles: Sequence[Profile]) -> Chart | None:
    seasons = [(days(each.starts_at), each.name) for each in ratings.discipline.seasons.all()]
    return rating_chart(system, [profile.career for profile in profiles], seasons)


def first_discipline_played(player: Player) -> Discipline | None:
    played = player.participations.values("match__discipline")
    return player.league.disciplines.filter(pk__in=played).first()


def claim_state(player: Player, user_id: int | None) -> Literal["open", "pending"] | None:
    """Tell whether an account may claim this player, or has done so and awaits an organiser."""
    if not user_id or player.user_id or player.is_roster:
        return None
    if player.claims.filter(user_id=user_id).exists():
        return "pending"
    return None if player.league.players.filter(user_id=user_id).exists() else "open"


def matches_of(player: Player, discipline: Discipline) -> MatchQuerySet:
    return _matches_in(discipline).filter(pk__in=player.participations.values("match"))


def meetings_of(player: Player, rival: Player, discipline: Discipline) -> MatchQuerySet:
    """Return the matches in which they were on different sides."""
    met = _oppositions(player).filter(rival=rival.pk)
    return matches_of(player, discipline).filter(pk__in=met.values("match"))


def rivals_of(player: Player, discipline: Discipline) -> list[Rival]:
    """Return those whom the player has met most often."""
    most_met = list(_records(player, discipline).order_by("-met", "rival")[:RIVALS_SHOWN])
    players = Player.objects.in_bulk([rival_id for rival_id, *_ in most_met])
    return [Rival(players[rival_id], Record(*record)) for rival_id, *record in most_met]


def record_against(player: Player, rival: Player, discipline: Discipline) -> Record:
    found = _records(player, discipline).filter(rival=rival.pk)
    return next((Record(*record) for _, *record in found), Record(0, 0, 0))


def appearances(
    player: Player, matches: Iterable[Match], profile: Profile | None
) -> list[Appearance]:
    changes = profile.career.changes() if profile else {}
    return [_appearance(player, each, *changes.get(each.pk, (None, None))) for each in matches]


def _appearance(
    player: Player, match: Match, rating: float | None, change: float | None
) -> Appearance:
    own = next(side for side in match.sides if player in side.players)
    partners = [each for each in own.players if each != player]
    opponents = [side for side in match.ranked_sides if side is not own]
    return Appearance(match, own, partners, opponents, rating, change)


def _matches_in(discipline: Discipline) -> MatchQuerySet:
    # As a sum, the discipline cannot tempt the database to walk the index of all its matches.
    return Match.objects.standing().alias(game=F("discipline_id") + 0).filter(game=discipline.pk)


def _oppositions(player: Player) -> QuerySet[Any]:
    """Return a row for each opponent in each of the player's matches."""
    return (
        Participation.objects.filter(player=player)
        .annotate(
            rival=F("match__participations__player"),
            their_side=F("match__participations__side"),
            their_place=F("match__participations__place"),
        )
        .exclude(side=F("their_side"))
    )


def _records(player: Player, discipline: Discipline) -> QuerySet[Any]:
    """Count, for each rival's id, the player's finishes above, level with and below them."""
    is_rated = Exists(_matches_in(discipline).rated().filter(pk=OuterRef("match")))
    return (
        _oppositions(player)
        .filter(is_rated, weight__gt=0)
        .values("rival")
        .annotate(
            met=Count("pk"),
            wins=Count("pk", filter=Q(place__lt=F("their_place"))),
            draws=Count("pk", filter=Q(place=F("their_place"))),
            losses=Count("pk", filter=Q(place__gt=F("their_place"))),
        )
        .values_list("rival", "wins", "draws", "losses")
    )
