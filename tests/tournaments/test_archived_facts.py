"""What a league's archive has to carry for a tournament to read the same afterwards."""

from tests.support.cup import Cup
from tests.support.random_leagues import archive_of, arrive
from tournaments.services.entries import enter
from tournaments.services.rounds import pair_next_round
from tournaments.services.withdrawals import withdraw


def facts(tournament):
    loaded = Cup(tournament).loaded
    fixtures = {key: (f.sides, f.shown_number, f.entered_at) for key, f in loaded.fixtures.items()}
    return fixtures, [stage.paired_from for stage in loaded.stages], loaded.facts.departures


def test_seats_in_heats_match_numbers_and_a_current_draft_survive(league, cup):
    heats, swiss, bracket = cup(8, "heats"), cup(4, "swiss"), cup(6)
    heats.play_ready()
    withdraw(heats.entrant("Ana"))
    swiss.play_ready()
    pair_next_round(swiss.tournament)
    enter(bracket.tournament, ["Zed"])
    copy = arrive(archive_of(league))
    assert [*map(facts, copy.tournaments.all())] == [*map(facts, league.tournaments.all())]
