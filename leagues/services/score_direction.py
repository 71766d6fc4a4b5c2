"""Having a discipline's places follow, when it changes whether the lowest score wins."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from core.errors import Conflict, NeedsConfirmation
from core.hooks import ask
from core.templatetags.ui import number
from core.wording import counted
from leagues.activity import LeagueActivity
from leagues.hooks import score_direction_changing
from leagues.models import Discipline, Match, Participation
from leagues.rules.corrections import with_scoring_reversed
from leagues.rules.results import Outcome, Result, Side
from leagues.services.editing import Edit
from leagues.services.matches import correct_match
from leagues.services.stored_sides import sides_by_match

MATCHES_AT_ONCE = 2000
MATCHES_LISTED = 10


class Reversal(NamedTuple):
    match_id: int
    before: tuple[Side, ...]
    after: tuple[Side, ...]
    decides_fixture: bool

    @property
    def moves_places(self) -> bool:
        return [side.place for side in self.before] != [side.place for side in self.after]


def follow_score_direction(edit: Edit, discipline: Discipline, *, confirmed: bool) -> None:
    """Call it in the edit that has just changed `lowest_wins`, which a refusal undoes."""
    if edit.league.imports.filter(is_published=False, is_discarded=False).exists():
        raise Conflict("An import is under way. Change what scores mean once it has finished.")
    undone_in_apps = ask(score_direction_changing, discipline=discipline, edit=edit)
    moved = 0
    listed: list[str] = []
    for reversals in _reversals(discipline):
        moving = [reversal for reversal in reversals if reversal.moves_places]
        moved += len(moving)
        listed += map(_in_words, moving[: MATCHES_LISTED - len(listed)])
        for reversal in reversals:
            if reversal.decides_fixture:
                _correct_with_fixture(edit, reversal)
        if confirmed or not moved:
            _write([reversal for reversal in reversals if not reversal.decides_fixture])
    undone = [title for list_undone in undone_in_apps for title in list_undone()]
    if (moved or undone) and not confirmed:
        raise _preview(discipline, moved, listed, undone)
    if moved:
        edit.log(LeagueActivity.PLACES_REVERSED, count=moved)
    edit.touch_history(discipline)


def _reversals(discipline: Discipline) -> Iterator[list[Reversal]]:
    """The matches that change, newest first. Void ones too, since they can be restored."""
    played = discipline.matches.filter(outcome=Outcome.PLAYED)
    match_ids = iter(list(played.newest_first().values_list("pk", flat=True)))
    while chosen := list(islice(match_ids, MATCHES_AT_ONCE)):
        sides, reversals = sides_by_match(chosen), []
        rows = Match.with_unpublished.filter(pk__in=chosen).newest_first()
        for pk, games, is_void, best_of in rows.values_list(
            "pk", "games", "is_void", "fixture__best_of"
        ):
            if (best_of or 1) > 1 and not games:
                # Its scores are games won, so its winner stands.
                hidden = tuple(replace(side, score=None) for side in sides[pk])
                after = hidden if discipline.lowest_wins else sides[pk]
            else:
                stored = Result(sides[pk], games=games)
                after = with_scoring_reversed(stored, discipline.lowest_wins).sides
            if after != sides[pk]:
                reversals.append(Reversal(pk, sides[pk], after, bool(best_of) and not is_void))
        yield reversals


def _correct_with_fixture(edit: Edit, reversal: Reversal) -> None:
    match = Match.objects.with_players().get(pk=reversal.match_id)
    result = replace(match.as_result(), sides=reversal.after)
    correct_match(match, result, edit.actor, confirmed=True)


def _write(reversals: list[Reversal]) -> None:
    """One statement for all the sides that change in the same way."""
    changes: dict[tuple[int, str, float | None], list[int]] = defaultdict(list)
    for match_id, before, after, _ in reversals:
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            changes[index, "place", new.place].append(match_id)
            if old.score != new.score:
                changes[index, "score", new.score].append(match_id)
    for (index, name, value), match_ids in changes.items():
        Participation.objects.filter(match__in=match_ids, side=index).update(**{name: value})


def _in_words(reversal: Reversal) -> str:
    def ranked(sides: tuple[Side, ...]) -> str:
        return ", ".join(
            f"{s.place}. {' + '.join(p.name for p in s.players)} {number(s.score)}".rstrip()
            for s in sorted(sides, key=lambda side: side.place or 0)[:4]
        )

    return f"{ranked(reversal.before)} becomes {ranked(reversal.after)}"


def _preview(
    discipline: Discipline, moved: int, listed: list[str], undone: list[str]
) -> NeedsConfirmation:
    message = (
        f"The {'lowest' if discipline.lowest_wins else 'highest'} score will win. This changes "
        f"the places of {counted(moved, 'match', 'matches')}, and the ratings follow."
    )
    if undone:
        message += (
            f" Others then go through in tournaments, which undoes {counted(len(undone), 'result')}"
            ". A match that was played is voided, not erased."
        )
    rest = [f"And {moved - len(listed):,} more."] if moved > len(listed) else []
    details = [*listed, *rest, *(f"Undone: {title}" for title in undone)]
    return NeedsConfirmation(message, details=details)
