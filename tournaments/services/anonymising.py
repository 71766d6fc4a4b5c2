"""Taking a person's name out of a league. Their results stay, so nobody's rating changes."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import QuerySet

from core.models import Receipt
from core.rows import refresh
from tournaments.mentions import Redactor
from tournaments.models import Entrant, League, Match, Player, Report, Role
from tournaments.names import name_key
from tournaments.services.editing import editing
from tournaments.services.sheets.uploads import discard_upload, jobs_of

ALIAS = "Anonymous {}"
_ALIAS = re.compile(ALIAS.format(r"\d+"))
# The values in the audit log that people typed.
TYPED = {"description", "event", "file", "name", "tournament"}
WORDINGS_LISTED = 10


class Rewording(NamedTuple):
    """Free text that names the player, in all the rows that have it."""

    rows: QuerySet[Any]
    field: str
    old: str
    new: str

    def apply(self) -> None:
        self.rows.filter(**{self.field: self.old}).update(**{self.field: self.new})


def consequences(player: Player) -> list[str]:
    """What an organiser should know before anonymising this player."""
    redactor = _redactor(player, _alias(player))
    lines = [f"The name {player} leaves every result, tournament and log. No rating changes."]
    if player.user:
        leaves = " It also leaves the league." if _is_only_a_player(player) else ""
        lines.append(f"The account {player.user} is no longer this player.{leaves}")
    lines += [f"The team “{team}” loses its name." for team in _named_teams(player, redactor)]
    changes = list(dict.fromkeys((r.old, r.new) for r in _rewordings(player.league, redactor)))
    lines += [f"“{old}” becomes “{new}”." for old, new in changes[:WORDINGS_LISTED]]
    if changes[WORDINGS_LISTED:]:
        lines.append("Other texts that have the name change likewise.")
    if player.league.uploads.filter(outcome="").exists():
        lines.append("Uploaded files that have not been imported yet are deleted.")
    return lines


def anonymise_player(player: Player, actor: User | None = None) -> None:
    """Safe to repeat. Searching is slow in a large league, so it comes before the lock is taken."""
    league = player.league
    redactor = _redactor(player, _alias(player))
    rewordings = list(_rewordings(league, redactor))
    entries = list(_redacted_entries(player, redactor))
    for upload in league.uploads.filter(outcome=""):
        discard_upload(upload)
    with editing(league, actor) as edit:
        refresh(player)
        for rewording in rewordings:
            rewording.apply()
        for pk, states in entries:
            league.audit_entries.filter(pk=pk).update(**states)
        for team in _named_teams(player, redactor):
            Entrant.objects.filter(pk=team.pk).update(team_name="")
        _redact_jobs(league, redactor)
        _redact_receipts(league, redactor)
        _redact_admin_history(league, redactor)
        _forget_account(player)
        player.name, player.user = _alias(player), None
        player.save()
        edit.log("anonymised a player", player=player)


def _alias(player: Player) -> str:
    if _ALIAS.fullmatch(player.name):
        return player.name
    aliases = Player.with_unpublished.filter(
        league=player.league, key__startswith=name_key(ALIAS.format(""))
    )
    taken = set(aliases.values_list("key", flat=True))
    return next(alias for alias in map(ALIAS.format, count(1)) if name_key(alias) not in taken)


def _redactor(player: Player, alias: str) -> Redactor:
    """For every name that the player has had, unless it has since become someone else's."""
    others = dict(player.league.players.exclude(pk=player.pk).values_list("key", "name"))
    states = player.audit_entries.values_list("before", "after")
    former = [state["name"] for pair in states for state in pair if "name" in state]
    names = [player.name, *(name for name in former if name_key(name) not in others)]
    return Redactor(names, others.values(), alias)


def _named_teams(player: Player, redactor: Redactor) -> list[Entrant]:
    teams = Entrant.objects.filter(members__player=player).exclude(team_name="")
    return [team for team in teams if redactor.hints_at(team.team_name)]


def _rewordings(league: League, redactor: Redactor) -> Iterator[Rewording]:
    places: list[tuple[QuerySet[Any], str]] = [
        (League.objects.filter(pk=league.pk), "description"),
        (league.tournaments.all(), "name"),
        (league.tournaments.all(), "description"),
        (Entrant.objects.filter(tournament__league=league), "team_name"),
        (Report.objects.filter(fixture__tournament__league=league), "objection"),
        (Match.with_unpublished.filter(discipline__league=league), "event"),
        (league.imports.all(), "file_name"),
        (league.uploads.all(), "file_name"),
    ]
    for rows, field in places:
        longest = rows.model._meta.get_field(field).max_length
        for old in rows.order_by().values_list(field, flat=True).distinct():
            if (new := redactor.text(old)) != old:
                yield Rewording(rows, field, old, new[:longest])


def _redacted_entries(player: Player, redactor: Redactor) -> Iterator[tuple[int, dict[str, Any]]]:
    """New states for the entries of the audit log that have to change."""
    account = player.user.username if player.user and _is_only_a_player(player) else None

    def redacted(state: dict[str, Any], about: int | None) -> dict[str, Any]:
        if about == player.pk or (account and state.get("account") == account):
            return {key: value for key, value in state.items() if key not in ("name", "account")}
        if about:
            return state
        return state | {key: redactor.json(state[key]) for key in TYPED & state.keys()}

    entries = player.league.audit_entries.values_list("pk", "player", "before", "after")
    for pk, about, before, after in entries.iterator():
        states = {"before": redacted(before, about), "after": redacted(after, about)}
        if states != {"before": before, "after": after}:
            yield pk, states


def _redact_jobs(league: League, redactor: Redactor) -> None:
    """An import that failed has listed its bad rows."""
    for job in jobs_of(league.uploads.all()):
        job.error, job.traceback = redactor.text(job.error), redactor.text(job.traceback)
        job.save(update_fields=["error", "traceback"])


def _redact_receipts(league: League, redactor: Redactor) -> None:
    """The receipts themselves stay, or a request that was sent again would act again."""
    for receipt in Receipt.objects.filter(scope=league.pk).exclude(content=b""):
        content = b""
        if receipt.headers.get("Content-Type", "").startswith("application/json"):
            content = json.dumps(redactor.json(json.loads(bytes(receipt.content)))).encode()
        Receipt.objects.filter(pk=receipt.pk).update(content=content)


def _redact_admin_history(league: League, redactor: Redactor) -> None:
    for entry in LogEntry.objects.filter(content_type__app_label=league._meta.app_label):
        texts = {name: getattr(entry, name) for name in ("object_repr", "change_message")}
        if (redacted := redactor.json(texts)) != texts and _may_be_of(league, entry):
            redacted["object_repr"] = redacted["object_repr"][:200]
            LogEntry.objects.filter(pk=entry.pk).update(**redacted)


def _may_be_of(league: League, entry: LogEntry) -> bool:
    """A row that has been deleted, such as a merged player, no longer says whose it was."""
    with suppress(ObjectDoesNotExist):
        return getattr(entry.get_edited_object(), "league", None) == league
    return True


def _is_only_a_player(player: Player) -> bool:
    """Scorers and organisers stay members, and stay answerable for what they have changed."""
    return not (player.user and player.user.is_superuser) and not (
        player.league.memberships.filter(user=player.user, role__gt=Role.PLAYER).exists()
    )


def _forget_account(player: Player) -> None:
    player.claims.all().delete()
    Entrant.objects.filter(members__player=player).update(signed_up_by=None)
    if player.user and _is_only_a_player(player):
        player.league.audit_entries.filter(actor=player.user).update(actor=None)
        player.league.memberships.filter(user=player.user).delete()
