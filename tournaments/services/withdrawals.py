"""Withdrawing or disqualifying an entrant once play has begun, and taking that back."""

from django.contrib.auth.models import User

from core.errors import Conflict
from core.messages import gettext as _
from core.rows import refresh
from tournaments.activity import TournamentActivity
from tournaments.formats.changes import departure_of
from tournaments.models import Entrant
from tournaments.services.editing import edit_tournament
from tournaments.services.loading import load
from tournaments.services.storing import store_again

Status = Entrant.Status


def withdraw(
    entrant: Entrant,
    actor: User | None = None,
    *,
    disqualify: bool = False,
    confirmed: bool = False,
) -> None:
    """Take an entrant out of play.

    Their results stay. The rest of their matches are walkovers, and heats pass them over.
    """
    status = Status.DISQUALIFIED if disqualify else Status.WITHDRAWN
    with edit_tournament(entrant.tournament, actor, confirmed=confirmed) as edit:
        refresh(entrant)
        if not (edit.tournament.has_started and entrant.seed):
            raise Conflict(
                _("%(entrant)s is not in a draw, and can simply be removed.") % {"entrant": entrant}
            )
        if entrant.status == status:
            return
        if entrant.departure is None:
            left = departure_of(load(edit.tournament).state, entrant.number)
            entrant.left_order, entrant.left_stage = left.order, left.stage
            entrant.left_round = left.round
        entrant.status = status
        entrant.save()
        edit.log(
            TournamentActivity.ENTRANT_DISQUALIFIED
            if disqualify
            else TournamentActivity.ENTRANT_WITHDRAWN,
            entrant,
        )
        store_again(edit)


def reinstate(entrant: Entrant, actor: User | None = None, *, confirmed: bool = False) -> None:
    """Take back a withdrawal or a disqualification, and the walkovers that came of it."""
    with edit_tournament(entrant.tournament, actor, confirmed=confirmed) as edit:
        refresh(entrant)
        if entrant.departure:
            entrant.status = Status.ENTERED
            entrant.left_order = entrant.left_stage = entrant.left_round = None
            entrant.save()
            edit.log(TournamentActivity.ENTRANT_REINSTATED, entrant)
            store_again(edit)
