"""Changes to the field once play has begun: late entry, leaving, coming back, substitutes."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from core.bulk import update_rows
from core.errors import Conflict, Refusal
from core.rows import refresh
from leagues.models import Player
from leagues.rules.names import name_key, tidy_name
from leagues.services.players import players_named
from tournaments.activity import TournamentActivity
from tournaments.formats.changes import departure_of, with_latecomers
from tournaments.models import Entrant, RemovedEntrantPlayer
from tournaments.services.changing import TournamentEdit, edit_tournament
from tournaments.services.desk import check_free_to_join
from tournaments.services.loading import load
from tournaments.services.seeds import reseed
from tournaments.services.storing import store, store_again

Status = Entrant.Status


def withdraw(
    entrant: Entrant,
    actor: User | None = None,
    *,
    disqualify: bool = False,
    confirmed: bool = False,
) -> None:
    """Their results stay. The rest of their matches are walkovers, and heats pass them over."""
    status = Status.DISQUALIFIED if disqualify else Status.WITHDRAWN
    with edit_tournament(entrant.tournament, actor, confirmed=confirmed) as change:
        refresh(entrant)
        if not (change.tournament.has_started and entrant.seed):
            raise Conflict(f"{entrant} is not in a draw, and can simply be removed.")
        if entrant.status == status:
            return
        if entrant.departure is None:
            left = departure_of(load(change.tournament).state, entrant.number)
            entrant.left_order, entrant.left_stage = left.order, left.stage
            entrant.left_round = left.round
        entrant.status = status
        entrant.save()
        change.log(
            TournamentActivity.ENTRANT_DISQUALIFIED
            if disqualify
            else TournamentActivity.ENTRANT_WITHDRAWN,
            entrant,
        )
        store_again(change)


def reinstate(entrant: Entrant, actor: User | None = None, *, confirmed: bool = False) -> None:
    """Take back a withdrawal or a disqualification, and the walkovers that came of it."""
    with edit_tournament(entrant.tournament, actor, confirmed=confirmed) as change:
        refresh(entrant)
        if entrant.departure:
            entrant.status = Status.ENTERED
            entrant.left_order = entrant.left_stage = entrant.left_round = None
            entrant.save()
            change.log(TournamentActivity.ENTRANT_REINSTATED, entrant)
            store_again(change)


def substitute(entrant: Entrant, leaving: Player, name: str, actor: User | None = None) -> None:
    """Put a player in another's place. Matches that were played keep those who played them."""
    name = tidy_name(name)
    with edit_tournament(entrant.tournament, actor) as change:
        refresh(entrant)
        tournament = change.tournament
        is_roster = tournament.discipline.is_simulated
        joining = players_named(tournament.league, [name], is_roster=is_roster)[name]
        if leaving not in entrant.players:
            raise Conflict(f"{leaving} is not playing for {entrant}.", field="leaving")
        elsewhere = tournament.members.filter(player=joining).exclude(entrant=entrant)
        if joining in entrant.players or elsewhere.exists():
            raise Refusal(f"{joining} is entered already.", field="name")
        check_free_to_join(entrant, joining)
        place = entrant.members.filter(player=leaving)
        if tournament.has_started:
            place.update(is_playing=False)
        else:
            place.delete()
        entrant.members.update_or_create(
            tournament=tournament, player=joining, defaults={"is_playing": True}
        )
        change.log(TournamentActivity.PLAYER_SUBSTITUTED, players=[leaving.pk, joining.pk])
        if not tournament.has_started:
            reseed(tournament)
    refresh(entrant)


def rename_team(entrant: Entrant, team_name: str, actor: User | None = None) -> None:
    """Without a name, a team goes by its players'."""
    team_name = team_name.strip() and tidy_name(team_name, field="team_name")
    with edit_tournament(entrant.tournament, actor) as change:
        refresh(entrant)
        others = change.tournament.entrants.exclude(pk=entrant.pk).exclude(team_name="")
        if name_key(team_name) in map(name_key, others.values_list("team_name", flat=True)):
            raise Refusal(f"{team_name} is entered already.", field="team_name")
        entrant.team_name = team_name
        entrant.save(update_fields=["team_name"])
        change.log(TournamentActivity.ENTRANT_RENAMED, entrant)


def merge_entries(keep: Player, drop: Player) -> None:
    """Give `keep` the entries of `drop`. One person cannot be two entrants of a tournament."""
    own = {member.tournament_id: member for member in keep.entries.all()}
    shared = list(drop.entries.filter(tournament__in=own).select_related("tournament"))
    if apart := [m for m in shared if m.entrant_id != own[m.tournament_id].entrant_id]:
        raise Refusal(
            f"{keep} and {drop} are different entrants of one tournament, so they cannot be one "
            "person. Take one of them out of these first:",
            details=[member.tournament.name for member in apart],
        )
    for member in shared:
        if member.is_playing:
            keep.entries.filter(entrant=member.entrant_id).update(is_playing=True)
        member.delete()
    drop.entries.update(player=keep)
    RemovedEntrantPlayer.objects.filter(player=drop).update(player=keep)


def seat_latecomers(change: TournamentEdit, entrants: Sequence[Entrant]) -> None:
    loaded = load(change.tournament)
    if loaded.state.stages[0].finished:
        raise Refusal("The first stage is over, so nobody else can enter.", field="entrants")
    facts = with_latecomers(loaded.facts, [entrant.number for entrant in entrants])
    for seed, entrant in enumerate(entrants, start=len(loaded.field) + 1):
        entrant.seed, entrant.status, entrant.is_checked_in = seed, Status.ENTERED, True
    update_rows(Entrant, ["seed", "status", "is_checked_in"], entrants)
    store(change, loaded, facts)
