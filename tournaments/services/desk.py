"""The desk: what can be played now, where and when. Courts and players are shared by a league."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from core.bulk import update_rows
from core.errors import Conflict, Refusal
from core.messages import Text
from core.messages import gettext as _
from core.rows import refresh
from leagues.models import Activity, League, Player
from leagues.rules.names import name_key
from leagues.services.editing import Edit, edit_league
from tournaments.activity import TournamentActivity
from tournaments.formats.progress import FixtureState
from tournaments.models import Entrant, EntrantPlayer, Fixture, Tournament
from tournaments.services.loading import LoadedTournament, load
from tournaments.services.tournament_settings import check_start_time, court_name


@dataclass(frozen=True)
class Desk:
    """The ready fixtures. No two in `playable` share a player, so all could be called at once."""

    playing: list[Fixture]
    playable: list[Fixture]
    # Each with a player who is on court, or is due there first.
    held: list[tuple[Fixture, Player]]
    free_courts: list[str]


def desk_of(loaded: LoadedTournament) -> Desk:
    called = list(_called(loaded.tournament.league))
    busy = set(_fixture_by_player(called))
    taken = {name_key(fixture.court) for fixture in called}
    desk = Desk([], [], [], [c for c in loaded.tournament.courts if name_key(c) not in taken])
    for fixture in sorted(_in_state(loaded, FixtureState.READY), key=_order_of_play):
        players = [p for side in fixture.entrant_numbers for p in loaded.entrants[side].players]
        if fixture.called_at:
            desk.playing.append(fixture)
        elif wanted := next((player for player in players if player in busy), None):
            desk.held.append((fixture, wanted))
        else:
            desk.playable.append(fixture)
            busy.update(players)
    return desk


def next_fixture(loaded: LoadedTournament, entrant: Entrant) -> Fixture | None:
    """Find the fixture that an entrant is called to, or else the first that is still to play."""
    ahead = [
        f
        for f in _in_state(loaded, FixtureState.READY, FixtureState.WAITING)
        if entrant.number in f.sides
    ]
    return min(ahead, key=lambda f: (not f.called_at, _order_of_play(f)), default=None)


def called_or_reported(entrant: Entrant) -> list[Fixture]:
    """List the entrant's fixtures that have been called or reported, and have no result yet."""
    begun = Q(called_at__isnull=False) | Q(report__isnull=False)
    return [f for f in entrant.tournament.fixtures.filter(begun) if entrant.number in f.sides]


def call(fixture: Fixture, court: str = "", actor: User | None = None) -> None:
    """Send a fixture's players to play now. Without a court, it goes to the one that it has."""
    with edit_league(fixture.league, actor, part=fixture.tournament.part) as edit:
        refresh(fixture)
        if fixture.state != FixtureState.READY:
            raise Conflict(_("This match is not ready to be played."))
        fixture.court = court_name(court) if court.strip() else fixture.court
        _check_no_clash(fixture, _called(edit.league), _playing_elsewhere)
        fixture.called_at = fixture.called_at or timezone.now()
        fixture.save(update_fields=["court", "called_at"])
        _log(edit, TournamentActivity.FIXTURE_CALLED, [fixture])


def fill_courts(tournament: Tournament, actor: User | None = None) -> list[Fixture]:
    """Call the next fixtures to the free courts. One that is set for later waits for its time."""
    with edit_league(tournament.league, actor, part=tournament.part) as edit:
        desk = desk_of(load(tournament))
        now, free, called = timezone.now(), list(desk.free_courts), []
        for fixture in desk.playable:
            if free and (fixture.starts_at or now) <= now:
                fixture.court = free.pop(free.index(fixture.court) if fixture.court in free else 0)
                fixture.called_at = now
                called.append(fixture)
        update_rows(Fixture, ["court", "called_at"], called)
        _log(edit, TournamentActivity.FIXTURE_CALLED, called)
    return called


def recall(fixture: Fixture, actor: User | None = None) -> None:
    """Take back a call, which frees the court and the players."""
    with edit_league(fixture.league, actor, part=fixture.tournament.part) as edit:
        refresh(fixture)
        if fixture.called_at:
            _log(edit, TournamentActivity.FIXTURE_RECALLED, [fixture])
        Fixture.objects.filter(pk=fixture.pk).update(called_at=None, court="")


def schedule(
    fixture: Fixture, starts_at: datetime | None, court: str = "", actor: User | None = None
) -> None:
    """Announce a time, or take it back. The sides need not be known yet."""
    check_start_time(starts_at)
    with edit_league(fixture.league, actor, part=fixture.tournament.part) as edit:
        refresh(fixture)
        if fixture.state not in (FixtureState.READY, FixtureState.WAITING) or fixture.called_at:
            raise Conflict(_("Only a match that has yet to be called can be given a time."))
        fixture.starts_at, fixture.court = starts_at, court.strip() and court_name(court)
        if starts_at:
            open_fixtures = _running(edit.league).filter(
                state__in=[FixtureState.READY, FixtureState.WAITING]
            )
            _check_no_clash(fixture, open_fixtures.filter(starts_at=starts_at), _due_elsewhere)
        fixture.save(update_fields=["court", "starts_at"])
        moment = starts_at and starts_at.isoformat()
        _log(edit, TournamentActivity.FIXTURE_SCHEDULED, [fixture], starts_at=moment)


def check_free_to_join(entrant: Entrant, player: Player) -> None:
    """Refuse a substitute who is on one court while their new side is on another."""
    on_court = _fixture_by_player(_called(entrant.league))
    own = [f for f in on_court.values() if f.tournament_id == entrant.tournament_id]
    if player in on_court and any(entrant.number in fixture.sides for fixture in own):
        raise Refusal(_playing_elsewhere(player, on_court[player]), field="name")


def _log(edit: Edit, code: str, fixtures: Sequence[Fixture], **details: Any) -> None:
    """Add an activity for each fixture, in two queries however many there are."""
    player_ids = defaultdict(list)
    for player, fixture in _fixture_by_player(fixtures).items():
        player_ids[fixture].append(player.pk)

    def about(fixture: Fixture) -> dict[str, Any]:
        known = {"court": fixture.court, "players": sorted(player_ids[fixture])}
        named = {"tournament": fixture.tournament.name, "fixture": fixture.coded_name}
        return named | details | {key: value for key, value in known.items() if value}

    Activity.objects.bulk_create(
        Activity(league=edit.league, actor=edit.actor, code=code, after=about(fixture))
        for fixture in fixtures
    )


def _check_no_clash(
    fixture: Fixture, at_once: QuerySet[Fixture], clash: Callable[[Player, Fixture], Text]
) -> None:
    others = list(at_once.exclude(pk=fixture.pk))
    busy = _fixture_by_player(others)
    for player in _fixture_by_player([fixture]):
        if player in busy:
            raise Conflict(clash(player, busy[player]))
    for other in others:
        if fixture.court and name_key(other.court) == name_key(fixture.court):
            message = _("%(court)s is taken by %(fixture)s of %(tournament)s.")
            raise Conflict(message % _described(other), field="court")


def _playing_elsewhere(player: Player, fixture: Fixture) -> Text:
    if fixture.court:
        message = _("%(player)s is in %(fixture)s of %(tournament)s (%(court)s).")
    else:
        message = _("%(player)s is in %(fixture)s of %(tournament)s.")
    return message % {"player": player, **_described(fixture)}


def _due_elsewhere(player: Player, fixture: Fixture) -> Text:
    if fixture.court:
        message = _("%(player)s is due then in %(fixture)s of %(tournament)s (%(court)s).")
    else:
        message = _("%(player)s is due then in %(fixture)s of %(tournament)s.")
    return message % {"player": player, **_described(fixture)}


def _described(fixture: Fixture) -> dict[str, object]:
    return {"fixture": fixture, "tournament": fixture.tournament, "court": fixture.court}


def _running(league: League) -> QuerySet[Fixture]:
    running = league.tournaments.filter(state=Tournament.State.RUNNING)
    return Fixture.objects.filter(tournament__in=running).select_related("tournament")


def _called(league: League) -> QuerySet[Fixture]:
    return _running(league).filter(called_at__isnull=False)


def _fixture_by_player(fixtures: Iterable[Fixture]) -> dict[Player, Fixture]:
    of_side = {(f.tournament_id, side): f for f in fixtures for side in f.entrant_numbers}
    members = EntrantPlayer.objects.select_related("player", "entrant").filter(
        is_playing=True,
        entrant__tournament__in={tournament for tournament, _side in of_side},
        entrant__number__in={side for _tournament, side in of_side},
    )
    return {
        member.player: fixture
        for member in members
        if (fixture := of_side.get((member.tournament_id, member.entrant.number)))
    }


def _in_state(loaded: LoadedTournament, *states: FixtureState) -> list[Fixture]:
    return [fixture for fixture in loaded.fixtures.values() if fixture.state in states]


def _order_of_play(fixture: Fixture) -> tuple[float, ...]:
    """Sort what is due first and what is set for later last, and the rest in the draw's order."""
    due = (fixture.starts_at - timezone.now()).total_seconds() // 60 if fixture.starts_at else 0
    in_turn = fixture.number if fixture.through else fixture.round
    return due, fixture.stage.number, in_turn, fixture.number
