"""The audit log in words, with players' ids turned into the names that they have now."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import prefetch_related_objects
from django.utils.text import capfirst

from core.templatetags.ui import number, when
from leagues.models import AuditEntry, League
from leagues.services.players import MERGED

LABELS = {"sides": "Result", "is_public": "Public", "first_side_at_home": "At home"}
# What goes without saying, in an entry that has nothing to compare it with.
USUAL = {"first_side_at_home": False, "rated": True, "event": ""}
# These say what an entry is about, so they are shown even where they have not changed.
SUBJECTS = ("tournament", "fixture", "season", "account", "name", "discipline")
# What an entry is about comes first. The rest goes by name, since PostgreSQL keeps no key order.
LEADING = (*SUBJECTS, "sides", "players", "played_at")


class FieldChange(NamedTuple):
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        values = dict.fromkeys(value for value in (self.before, self.after) if value)
        return f"{self.label}: {' → '.join(values)}"


@dataclass(frozen=True)
class Described:
    entry: AuditEntry
    changes: list[FieldChange]


def describe(league: League, entries: Iterable[AuditEntry]) -> list[Described]:
    entries = list(entries)
    prefetch_related_objects(entries, "actor", "player")
    states = [state for entry in entries for state in (entry.before, entry.after)]
    wording = _Wording(league, {pk for state in states for pk in _player_ids(state)})
    return [Described(entry, list(wording.changes(entry))) for entry in entries]


def _player_ids(state: dict[str, Any]) -> list[int]:
    return [pk for holder in [state, *state.get("sides", [])] for pk in holder.get("players", [])]


def _position(key: str) -> tuple[int, str]:
    return LEADING.index(key) if key in LEADING else len(LEADING), key


class _Wording:
    def __init__(self, league: League, player_ids: set[int]) -> None:
        self.zone = league.tzinfo
        self.names = dict(league.players.filter(pk__in=player_ids).values_list("pk", "name"))
        if player_ids - self.names.keys():
            merges = league.audit_entries.filter(action=MERGED, player__isnull=False)
            self.names |= dict(merges.values_list("before__id", "player__name"))

    def changes(self, entry: AuditEntry) -> Iterator[FieldChange]:
        states = (entry.before, entry.after)
        for key in sorted(entry.before | entry.after, key=_position):
            before, after = (self._value(key, s[key]) if key in s else "" for s in states)
            is_usual = key in USUAL and all(s.get(key, USUAL[key]) == USUAL[key] for s in states)
            is_subject = key in SUBJECTS and not entry.match_id
            if (before != after or is_subject) and not is_usual and key not in ("id", "created_at"):
                yield FieldChange(
                    LABELS.get(key, capfirst(key.replace("_", " ")) or ""), before, after
                )

    def _value(self, key: str, value: Any) -> str:
        match key, value:
            case _, None | "":
                return "none"
            case "sides", _:
                return " · ".join(map(self._side, sorted(value, key=lambda side: side["place"])))
            case "players", _:
                return ", ".join(map(self._name, value))
            case "played_at", _:
                return when(datetime.fromisoformat(value).astimezone(self.zone))
            case _, bool():
                return "yes" if value else "no"
            case _, float():
                return number(value)
            case _, list():
                return ", ".join(self._value("", item) for item in value)
        return str(value)

    def _side(self, side: dict[str, Any]) -> str:
        team = " + ".join(
            self._name(pk) + ("" if weight == 1 else f" ({weight:.0%})")
            for pk, weight in zip(side["players"], side["weights"], strict=True)
        )
        return f"{side['place']}. {team} {number(side['score'])}".rstrip()

    def _name(self, player_id: int) -> str:
        return self.names.get(player_id, "a former player")
