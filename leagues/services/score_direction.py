"""Having a discipline's places follow, when it changes whether the lowest score wins."""

from collections import ChainMap, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.errors import Conflict, NeedsConfirmation
from core.hooks import ask
from core.messages import Text
from core.wording import comma_list, plain_number, whole_number
from leagues.activity import LeagueActivity
from leagues.hooks import score_direction_changing, series_lengths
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
    """Rank the matches again, inside the edit that changed `lowest_wins`. A refusal undoes it."""
    if edit.league.imports.filter(is_published=False, is_discarded=False).exists():
        raise Conflict(_("An import is under way. Change what scores mean once it has finished."))
    undone_in_apps = ask(score_direction_changing, discipline=discipline, edit=edit)
    moved = 0
    listed: list[str] = []
    for reversals in _reversals(discipline):
        moving = [reversal for reversal in reversals if reversal.moves_places]
        moved += len(moving)
        listed += map(_describe, moving[: MATCHES_LISTED - len(listed)])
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
    """Yield the matches that change, newest first. Void ones too, since they can be restored."""
    played = discipline.matches.filter(outcome=Outcome.PLAYED)
    match_ids = iter(list(played.newest_first().values_list("pk", flat=True)))
    while chosen := list(islice(match_ids, MATCHES_AT_ONCE)):
        sides, reversals = sides_by_match(chosen), []
        rows = Match.with_unpublished.filter(pk__in=chosen).newest_first()
        lengths = ChainMap(*ask(series_lengths, match_ids=chosen))
        for pk, games, is_void in rows.values_list("pk", "games", "is_void"):
            best_of = lengths.get(pk)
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
    """Save the reversals, with one statement for all the sides that change in the same way."""
    changes: dict[tuple[int, str, float | None], list[int]] = defaultdict(list)
    for reversal in reversals:
        for index, (old, new) in enumerate(zip(reversal.before, reversal.after, strict=True)):
            changes[index, "place", new.place].append(reversal.match_id)
            if old.score != new.score:
                changes[index, "score", new.score].append(reversal.match_id)
    for (index, name, value), match_ids in changes.items():
        Participation.objects.filter(match__in=match_ids, side=index).update(**{name: value})


def _describe(reversal: Reversal) -> str:
    before, after = _describe_sides(reversal.before), _describe_sides(reversal.after)
    return _("%(before)s becomes %(after)s") % {"before": before, "after": after}


def _describe_sides(sides: tuple[Side, ...]) -> str:
    def describe(side: Side) -> str:
        placed = f"{side.place}. {' + '.join(player.name for player in side.players)}"
        return placed if side.score is None else f"{placed} {plain_number(side.score)}"

    return comma_list(map(describe, sorted(sides, key=lambda side: side.place or 0)[:4]))


def _preview(
    discipline: Discipline, moved: int, listed: list[str], undone: list[Text]
) -> NeedsConfirmation:
    sentences = [
        _("The lowest score will win.")
        if discipline.lowest_wins
        else _("The highest score will win."),
        ngettext(
            "This changes the places of %(count)s match, and the ratings follow.",
            "This changes the places of %(count)s matches, and the ratings follow.",
            moved,
        )
        % {"count": whole_number(moved)},
    ]
    if undone:
        undoing = ngettext(
            "Others then go through in tournaments, which undoes %(count)s result. "
            "A match that was played is voided, not erased.",
            "Others then go through in tournaments, which undoes %(count)s results. "
            "A match that was played is voided, not erased.",
            len(undone),
        )
        sentences.append(undoing % {"count": whole_number(len(undone))})
    details = list(listed)
    if rest := moved - len(listed):
        more = ngettext("And %(count)s more.", "And %(count)s more.", rest)
        details.append(more % {"count": whole_number(rest)})
    details += [_("Undone: %(fixture)s") % {"fixture": title} for title in undone]
    return NeedsConfirmation(" ".join(sentences), details=details)
