"""Results that players give themselves. An opponent confirms one, or it goes to the desk."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User

from core.errors import Conflict, Refusal
from core.messages import Text, join
from core.messages import gettext as _
from core.rows import refresh
from leagues.services.editing import edit_league
from tournaments.formats.result_cards import Entry, ResultCard
from tournaments.models import Entrant, Fixture, Report
from tournaments.models.fixtures import MAX_OBJECTION_LENGTH
from tournaments.services.editing import edit_tournament
from tournaments.services.fixtures import check_seen, checked_card, enter_card, reload_fixture
from tournaments.services.permissions import reporting_side


def report_result(
    fixture: Fixture, entry: Entry, user: User, *, seen: int | None = None
) -> Report | None:
    """Save a player's report. One that differs from an opponent's is a dispute.

    Returns None if it agreed with an opponent's, and is now the result.
    """
    seen = fixture.revision if seen is None else seen
    with _as_player(fixture, user) as (fixture, entrant):
        card = checked_card(fixture, entry)
        if fixture.card:
            _check_agrees(fixture, card, _("Ask the desk to correct it."))
            return None
        report = _report_of(fixture)
        if report is None:
            check_seen(fixture, seen)
            return _save(Report(fixture=fixture, entrant=entrant, result=card.as_json()))
        is_own = report.entrant == entrant
        if not is_own:
            _check_undisputed(report, entrant)
        theirs = report.counter_card if is_own else report.card
        if agreed := theirs and card.merged_with(theirs):
            _make_result(fixture, agreed, user)
            return None
        if is_own:
            report.result = card.as_json()
        else:
            report.disputed_by, report.counter_result = entrant, card.as_json()
        return _save(report)


def confirm_report(
    fixture: Fixture, user: User, *, seen: int | None = None, card: ResultCard | None = None
) -> None:
    """Agree with an opponent's report. `seen` and `card` are what was shown, if not this row's."""
    seen, card = fixture.revision if seen is None else seen, card or _reported(fixture)
    with _as_player(fixture, user) as (fixture, entrant):
        if fixture.card:
            _check_agrees(fixture, card, _("Ask the desk if that is wrong."))
            return
        report = _opponents_report(fixture, entrant)
        check_seen(fixture, seen)
        _check_undisputed(report, entrant)
        _make_result(fixture, report.card, user)


def dispute_report(
    fixture: Fixture, user: User, objection: str = "", *, seen: int | None = None
) -> Report:
    seen = fixture.revision if seen is None else seen
    objection = " ".join(objection.replace("\0", "").split())
    if len(objection) > MAX_OBJECTION_LENGTH:
        message = _("Say it in at most %(limit)s characters.") % {"limit": MAX_OBJECTION_LENGTH}
        raise Refusal(message, field="objection")
    with _as_player(fixture, user) as (fixture, entrant):
        report = _opponents_report(fixture, entrant)
        check_seen(fixture, seen)
        _check_undisputed(report, entrant)
        report.disputed_by, report.objection = entrant, objection
        return _save(report)


def accept_report(
    fixture: Fixture,
    actor: User | None = None,
    *,
    seen: int | None = None,
    card: ResultCard | None = None,
) -> None:
    """Make a report the result. In a dispute, `card` says which, or else the first."""
    seen, card = fixture.revision if seen is None else seen, card or _reported(fixture)
    with edit_tournament(fixture.tournament, actor) as edit:
        fixture = reload_fixture(edit.tournament, fixture)
        if fixture.card:
            _check_agrees(fixture, card, _("Open the match to correct it."))
            return
        report = _report_of(fixture)
        check_seen(fixture, seen)
        if report is None or card is None or card not in (report.card, report.counter_card):
            raise Conflict(_("Nobody has reported that result."))
        enter_card(edit, fixture, card)


@contextmanager
def _as_player(fixture: Fixture, user: User) -> Iterator[tuple[Fixture, Entrant]]:
    """Lock the league, and give the fixture as it is now, with the side that `user` plays for."""
    tournament = fixture.tournament
    with edit_league(tournament.league, user, part=tournament.part):
        refresh(tournament)
        fixture = reload_fixture(tournament, fixture)
        yield fixture, reporting_side(fixture, user)


def _report_of(fixture: Fixture) -> Report | None:
    return Report.objects.filter(fixture=fixture).first()


def _reported(fixture: Fixture) -> ResultCard | None:
    report = getattr(fixture, "report", None)
    return report.card if report else None


def _check_agrees(fixture: Fixture, card: ResultCard | None, advice: Text) -> None:
    """Refuse a result that comes after the fixture has been given another."""
    if card and fixture.card and fixture.card.merged_with(card):
        return
    if card:
        fact = _("The desk has entered a different result. It is: %(result)s.")
    else:
        fact = _("The desk has entered the result. It is: %(result)s.")
    raise Conflict(join(" ", [fact % {"result": fixture.result_in_words(in_full=True)}, advice]))


def _check_undisputed(report: Report, entrant: Entrant) -> None:
    """Refuse a third entrant of a heat, who cannot settle what two others dispute."""
    if report.disputed_by not in (None, entrant):
        raise Conflict(
            _("%(entrant)s disputes this result, so the desk decides.")
            % {"entrant": report.disputed_by}
        )


def _opponents_report(fixture: Fixture, entrant: Entrant) -> Report:
    report = _report_of(fixture)
    if report is None:
        raise Conflict(_("No report is waiting. The desk may have just entered the result."))
    if report.entrant == entrant:
        raise Refusal(_("It is for your opponent to answer your report."))
    return report


def _save(report: Report) -> Report:
    """Save a report and raise the revision, so that nobody confirms what they have not seen."""
    report.save()
    report.fixture.revision += 1
    report.fixture.save(update_fields=["revision"])
    return report


def _make_result(fixture: Fixture, card: ResultCard, user: User) -> None:
    with edit_tournament(fixture.tournament, user) as edit:
        enter_card(edit, fixture, card)
