"""The order of the field: by rating, at random or by hand."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.contrib.auth.models import User

from core.bulk import update_rows
from core.errors import Conflict, Refusal
from core.hooks import ask
from core.messages import gettext as _
from core.rows import refresh
from leagues.models import Discipline
from leagues.services.editing import edit_league
from tournaments.activity import SEEDED, TournamentActivity
from tournaments.hooks import seeding_strengths
from tournaments.models import Entrant, Tournament
from tournaments.models.tournaments import random_draw
from tournaments.services.editing import TournamentEdit, edit_tournament
from tournaments.services.loading import load
from tournaments.services.storing import store

Seeding = Tournament.Seeding


def seed_by_rating(tournament: Tournament, actor: User | None = None) -> None:
    """Seed by rating. Later entrants are slotted in, and ratings are read again at the start."""
    with edit_tournament(tournament, actor) as edit:
        _set_seeding(edit, Seeding.RATING)
        reseed(tournament)


def seed_at_random(tournament: Tournament, actor: User | None = None) -> None:
    with edit_tournament(tournament, actor) as edit:
        tournament.draw = random_draw()
        _set_seeding(edit, Seeding.RANDOM)
        reseed(tournament)


def seed_by_hand(tournament: Tournament, order: Sequence[int], actor: User | None = None) -> None:
    """Seed in this order, which has the number of every entrant in the field, best first."""
    with edit_tournament(tournament, actor) as edit:
        _set_seeding(edit, Seeding.MANUAL)
        field = {entrant.number: entrant for entrant in tournament.entrants.in_the_field()}
        if sorted(order) != sorted(field):
            raise Refusal(_("List everyone in the field once. It may have changed."), field="order")
        _save_seeds([field[number] for number in order])


def give_seed(entrant: Entrant, seed: int, actor: User | None = None) -> None:
    """Move an entrant to a seed or, once the draw is made, swap with whoever has it."""
    if not entrant.tournament.has_started:
        move_to_seed(entrant, seed, actor)
    elif other := entrant.tournament.entrants.filter(seed=seed).first():
        swap_seeds(entrant, other, actor)
    else:
        raise Refusal(_("Nobody has that seed."), field="seed")


def move_to_seed(entrant: Entrant, seed: int, actor: User | None = None) -> None:
    """Move an entrant to a seed. Those in between each move one place to make room."""
    with edit_league(entrant.league, actor):
        field = entrant.tournament.entrants.in_the_field().exclude(pk=entrant.pk)
        order = list(field.values_list("number", flat=True))
        order.insert(seed - 1, entrant.number)
        seed_by_hand(entrant.tournament, order, actor)


def move_one_seed(entrant: Entrant, step: int, actor: User | None = None) -> None:
    """Move up (-1) or down (1) from wherever the entrant is now, so that quick taps add up."""
    with edit_league(entrant.league, actor):
        refresh(entrant)
        if not entrant.seed:
            raise Conflict(_("%(entrant)s is no longer in the field.") % {"entrant": entrant})
        move_to_seed(entrant, max(entrant.seed + step, 1), actor)


def swap_seeds(first: Entrant, second: Entrant, actor: User | None = None) -> None:
    """Swap two entrants' seeds. It works after the start too, while neither has a result."""
    tournament = first.tournament
    with edit_tournament(tournament, actor) as edit:
        loaded = load(tournament)
        pair = [entrant for entrant in loaded.field if entrant in (first, second)]
        if len(pair) < 2:
            raise Refusal(_("Choose two entrants who are in the field."), field="entrants")
        one, other = pair
        for fixture in loaded.fixtures.values():
            for entrant in pair:
                if fixture.result and entrant.number in fixture.sides:
                    raise Refusal(
                        _("%(entrant)s has played already.") % {"entrant": entrant},
                        field="entrants",
                    )
        one.seed, other.seed = other.seed, one.seed
        update_rows(Entrant, ["seed"], pair)
        tournament.seeding = Seeding.MANUAL
        tournament.save(update_fields=["seeding"])
        edit.log(TournamentActivity.SEEDS_SWAPPED, players=[p.pk for e in pair for p in e.players])
        if tournament.has_started:
            opening, *later = loaded.facts.stages
            seats = [entrant.number for entrant in sorted(loaded.field, key=_by_hand)]
            stages = [replace(opening, seats=seats), *later]
            store(edit, loaded, replace(loaded.facts, stages=stages))


def reseed(tournament: Tournament) -> None:
    """Number the field from 1, in the tournament's way, after it has changed."""
    entered = tournament.entrants.filter(status=Entrant.Status.ENTERED)
    match tournament.seeding:
        case Seeding.RATING:
            field, lineups = list(entered), defaultdict(list)
            playing = tournament.members.filter(is_playing=True)
            for entrant_id, player_id in playing.values_list("entrant", "player"):
                lineups[entrant_id].append(player_id)
            teams = [lineups[entrant.pk] for entrant in field]
            strengths = _strengths(tournament.discipline, teams) if teams else []
            strength_of = dict(zip(field, strengths, strict=True))
            _save_seeds(sorted(field, key=lambda entrant: -strength_of[entrant]))
        case Seeding.RANDOM:
            _save_seeds(
                sorted(entered, key=lambda entrant: _random_key(tournament.draw, entrant.number))
            )
        case _:
            _save_seeds(sorted(entered, key=_by_hand))


def _by_hand(entrant: Entrant) -> tuple[bool, int]:
    return entrant.seed is None, entrant.seed or entrant.number


def _random_key(draw: int, number: int) -> bytes:
    return hashlib.sha256(f"{draw}:{number}".encode()).digest()


def _save_seeds(order: Sequence[Entrant]) -> None:
    moved = []
    for seed, entrant in enumerate(order, start=1):
        if entrant.seed != seed:
            entrant.seed = seed
            moved.append(entrant)
    update_rows(Entrant, ["seed"], moved)


def _set_seeding(edit: TournamentEdit, seeding: Seeding) -> None:
    tournament = edit.tournament
    if tournament.has_started:
        raise Conflict(
            _("The tournament has started. Entrants who have not played can still swap.")
        )
    tournament.seeding = seeding
    tournament.save(update_fields=["seeding", "draw"])
    edit.log(SEEDED[seeding])


def _strengths(discipline: Discipline, teams: Sequence[Sequence[int]]) -> list[float]:
    [strengths] = ask(seeding_strengths, discipline=discipline, teams=teams)
    return strengths
