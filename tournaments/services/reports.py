"""Results that players give themselves. An opponent confirms one, or it goes to the desk."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User

from core.errors import Conflict, Refusal
from core.rows import refresh
from leagues.services.editing import edit_league
from leagues.services.matches import check_origin
from tournaments.formats.result_cards import Entry, ResultCard
from tournaments.models import Entrant, Fixture, Report
from tournaments.models.fixtures import MAX_OBJECTION_LENGTH
from tournaments.services.changing import edit_tournament
from tournaments.services.entries import entrant_of
from tournaments.services.fixtures import check_seen, checked_card, enter_card, reload


def report_result(
    fixture: Fixture, entry: Entry, user: User, *, seen: int | None = None
) -> Report | None:
    """None means that it agreed with an opponent's report, and is now the result.

    One that differs from an opponent's is a dispute.
    """
    seen = fixture.revision if seen is None else seen
    with _as_player(fixture, user) as (fixture, entrant):
        card = checked_card(fixture, entry)
        if fixture.card:
            _check_agrees(fixture, card, "Ask the desk to correct it.")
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
            _check_agrees(fixture, card, "Ask the desk if that is wrong.")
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
        message = f"Say it in at most {MAX_OBJECTION_LENGTH} characters."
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
    """The desk makes a report the result. In a dispute, `card` says which, or else the first."""
    seen, card = fixture.revision if seen is None else seen, card or _reported(fixture)
    with edit_tournament(fixture.tournament, actor) as change:
        fixture = reload(change.tournament, fixture)
        if fixture.card:
            _check_agrees(fixture, card, "Open the match to correct it.")
            return
        report = _report_of(fixture)
        check_seen(fixture, seen)
        if report is None or card is None or card not in (report.card, report.counter_card):
            raise Conflict("Nobody has reported that result.")
        enter_card(change, fixture, card)


@contextmanager
def _as_player(fixture: Fixture, user: User) -> Iterator[tuple[Fixture, Entrant]]:
    """Lock the league, and give the fixture as it is now, with the side that `user` plays for."""
    tournament = fixture.tournament
    with edit_league(tournament.league, user):
        refresh(tournament)
        fixture, entrant = reload(tournament, fixture), entrant_of(tournament, user)
        check_origin(tournament.discipline)
        if not tournament.players_report:
            raise Refusal("In this tournament, results are given to the desk.")
        if entrant is None or entrant.number not in fixture.sides:
            raise Refusal("Only those who play in a match can report it.")
        yield fixture, entrant


def _report_of(fixture: Fixture) -> Report | None:
    return Report.objects.filter(fixture=fixture).first()


def _reported(fixture: Fixture) -> ResultCard | None:
    report = getattr(fixture, "report", None)
    return report.card if report else None


def _check_agrees(fixture: Fixture, card: ResultCard | None, advice: str) -> None:
    """Refuse a result that comes after the fixture has been given another."""
    if not (card and fixture.card and fixture.card.merged_with(card)):
        which = "a different" if card else "the"
        entered = fixture.result_in_words(in_full=True)
        raise Conflict(f"The desk has entered {which} result. It is: {entered}. {advice}")


def _check_undisputed(report: Report, entrant: Entrant) -> None:
    """In a heat, a third entrant cannot settle what two others dispute."""
    if report.disputed_by not in (None, entrant):
        raise Conflict(f"{report.disputed_by} disputes this result, so the desk decides.")


def _opponents_report(fixture: Fixture, entrant: Entrant) -> Report:
    report = _report_of(fixture)
    if report is None:
        raise Conflict("No report is waiting. The desk may have just entered the result.")
    if report.entrant == entrant:
        raise Refusal("It is for your opponent to answer your report.")
    return report


def _save(report: Report) -> Report:
    """The revision rises, so that nobody confirms a report which they have not seen."""
    report.save()
    report.fixture.revision += 1
    report.fixture.save(update_fields=["revision"])
    return report


def _make_result(fixture: Fixture, card: ResultCard, user: User) -> None:
    with edit_tournament(fixture.tournament, user) as change:
        enter_card(change, fixture, card)
