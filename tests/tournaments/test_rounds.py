from collections import Counter

import pytest

from core.errors import Conflict, NeedsConfirmation, Refusal
from jobs.models import Job
from tournaments import tasks
from tournaments.formats.pairings import Kind
from tournaments.formats.result_cards import Entry
from tournaments.services import rounds
from tournaments.services.entries import enter
from tournaments.services.fixtures import clear_result, record_result
from tournaments.services.withdrawals import withdraw


@pytest.fixture
def drafted(cup):
    event = cup(6, "swiss", rounds=3)
    event.play_ready()
    rounds.pair_next_round(event.tournament)
    return event


def play_out(event):
    event.play_ready()
    while not event.loaded.tournament.is_finished:
        rounds.pair_next_round(event.tournament, publish=True)
        event.play_ready()
    return event


@pytest.mark.parametrize(("field", "length"), [(4, 3), (6, 5)])
def test_a_swiss_goes_the_whole_way_without_a_rematch(cup, field, length):
    event = play_out(cup(field, "swiss", rounds=length))
    assert set(Counter(map(frozenset, event.pairs("finished"))).values()) == {1}
    event.check()


def test_three_over_three_rounds_have_one_bye_each(cup):
    event = play_out(cup(3, "swiss", rounds=3))
    assert sorted(event.pairs("bye")) == [("Ana",), ("Ben",), ("Cy",)]


def test_a_draft_takes_no_result_until_it_is_published(drafted):
    draft = drafted.pairs("draft")
    with pytest.raises(Refusal, match="draft"):
        record_result(drafted.fixture(*draft[0]), Entry(winner=0))
    rounds.publish_round(drafted.tournament)
    rounds.publish_round(drafted.tournament)
    assert drafted.ready == draft
    assert all(fixture.reason for fixture in drafted.loaded.fixtures.values())


def test_two_entrants_change_places_in_a_draft(drafted):
    (a, b), (c, d), last = drafted.pairs("draft")
    rounds.swap_in_draft(drafted.tournament, drafted.entrant(b).number, drafted.entrant(c).number)
    assert drafted.pairs("draft") == [(a, c), (b, d), last]


def test_a_draft_follows_a_withdrawal_and_a_late_entry(drafted):
    (leaving, left), *others = drafted.pairs("draft")
    withdraw(drafted.entrant(leaving))
    assert drafted.pairs("draft") == [*others, (left,)]
    enter(drafted.tournament, ["Zed"])
    assert drafted.pairs("draft") == [*others, (left, "Zed")]
    drafted.check()


def test_a_requested_bye_is_worth_what_was_asked(drafted):
    rounds.pair_next_round(drafted.tournament, byes={1: Kind.HALF_BYE}, publish=True)
    stage = drafted.loaded.state.stages[0]
    assert {row.entrant: row.points for row in stage.tables[1]}[1] == 1.5
    assert not drafted.pairs("draft")


@pytest.mark.parametrize(
    "byes", [{99: Kind.HALF_BYE}, {1: Kind.PLAYED}, dict.fromkeys(range(1, 6), Kind.ZERO_BYE)]
)
def test_impossible_byes_are_refused(drafted, byes):
    with pytest.raises(Refusal) as refused:
        rounds.pair_next_round(drafted.tournament, byes=byes)
    assert refused.value.field == "byes"


def test_no_round_is_paired_or_published_while_a_result_is_missing(drafted):
    clear_result(drafted.fixture(*drafted.pairs("finished")[0]))
    for step in (rounds.pair_next_round, rounds.publish_round):
        with pytest.raises(Conflict, match="Enter every result"):
            step(drafted.tournament)


def test_a_round_is_taken_back_after_a_preview_and_its_draft_discarded(drafted):
    rounds.publish_round(drafted.tournament)
    published = drafted.ready
    drafted.beat(*published[0])
    with pytest.raises(NeedsConfirmation, match="Round 2"):
        rounds.unpublish_round(drafted.tournament)
    rounds.unpublish_round(drafted.tournament, confirmed=True)
    assert drafted.pairs("draft") == published
    rounds.discard_draft(drafted.tournament)
    assert len(drafted.loaded.fixtures) == 3
    drafted.check()


def test_a_swiss_feeds_a_playoff(cup):
    event = cup(8, "swiss", "single_elimination", rounds=1, advance=4)
    event.play_ready()
    assert event.ready == [("Ana", "Dee"), ("Ben", "Cy")]
    with pytest.raises(Conflict, match="Only a Swiss"):
        rounds.pair_next_round(event.tournament)


class TestDutch:
    @pytest.fixture
    def event(self, cup):
        event = cup(6, "dutch", rounds=3)
        event.play_ready()
        return event

    def test_a_round_is_paired_once_by_a_job_however_often_it_runs(self, event, run_jobs):
        job = tasks.start_pairing(event.tournament, publish=True)
        assert tasks.start_pairing(event.tournament, publish=True) == job
        assert (tasks.pairing_job(event.tournament), event.ready) == (job, [])
        run_jobs()
        assert len(event.ready) == 3
        event.play_ready()
        Job.objects.update(state=Job.State.WAITING)
        run_jobs()
        assert (tasks.pairing_job(event.tournament), event.ready) == (None, [])

    @pytest.mark.parametrize(("largest", "queue"), [(6, "quick"), (5, "long")])
    def test_only_a_small_field_shares_the_queue_of_corrections(
        self, event, monkeypatch, largest, queue
    ):
        monkeypatch.setattr(tasks, "LARGEST_QUICK_FIELD", largest)
        assert tasks.start_pairing(event.tournament).queue == queue

    def test_a_job_says_why_it_could_not_pair(self, event, run_jobs):
        tasks.start_pairing(event.tournament)
        clear_result(event.fixture(*event.pairs("finished")[0]))
        run_jobs()
        assert "Enter every result" in tasks.pairing_job(event.tournament).error

    def test_a_withdrawal_while_a_round_is_worked_out_is_not_lost(
        self, event, run_jobs, monkeypatch
    ):
        pair, leaving = rounds.pair_round, [event.entrant("Ana")]

        def interrupted(*arguments):
            if leaving:
                withdraw(leaving.pop())
            return pair(*arguments)

        monkeypatch.setattr(rounds, "pair_round", interrupted)
        rounds.pair_next_round(event.tournament, publish=True)
        run_jobs()
        assert not event.tournament.fixtures.filter(round=2, state="finished").exists()
        assert len(event.ready) == 2
        event.check()
