import pytest

from core.errors import Refusal
from leagues.models import Match
from tournaments.formats.result_cards import Entry
from tournaments.services.fixtures import record_result


def test_a_bracket_gives_the_best_seeds_byes_and_rates_what_is_played(cup):
    event = cup(5)
    assert event.ready == [("Dee", "Eli"), ("Ben", "Cy")]
    event.finish().check()
    assert event.places == {"Ana": 1, "Ben": 2, "Cy": 3, "Dee": 3, "Eli": 5}
    assert Match.objects.rated().count() == 4


def test_in_a_double_elimination_of_three_the_first_loser_moves_on_unprompted(cup):
    event = cup(3, "double_elimination")
    event.beat("Ben", "Cy")
    waiting = event.fixture("Cy").tournament.fixtures.get(title_code="losers_final")
    assert [entrant.name for entrant in waiting.load_entrants()] == ["Cy"]


def test_a_second_final_follows_only_when_the_unbeaten_finalist_loses(cup):
    event = cup(2, "double_elimination")
    event.beat("Ana", "Ben")
    event.beat("Ben", "Ana")
    assert [fixture.title for fixture in event.tournament.fixtures.filter(state="ready")] == [
        "Second final"
    ]
    event.beat("Ben", "Ana")
    assert event.places == {"Ana": 2, "Ben": 1}


def test_those_who_have_met_do_not_meet_again_in_the_second_losers_round(cup):
    event = cup(["Ana", *"234567", "Ben"], "double_elimination")
    event.play_ready()
    event.beat("4", "Ana")
    event.beat("Ben", "5")
    event.play_ready()
    second = event.tournament.fixtures.filter(title_code="losers_round", round=2)
    pairs = [{entrant.name for entrant in fixture.load_entrants()} for fixture in second]
    assert {"Ana", "Ben"} <= pairs[0] | pairs[1]
    assert {"Ana", "Ben"} not in pairs


def test_the_top_two_of_seventeen_meet_only_in_the_final(cup):
    assert cup(17).finish().fixture("Ana", "Ben").title == "Final"


def test_the_final_can_be_played_after_the_third_place_match(cup):
    event = cup(8, third_place=True)
    event.play_ready()
    event.play_ready()
    event.beat("Cy", "Dee")
    assert event.ready == [("Ana", "Ben")]
    event.beat("Ana", "Ben")
    assert list(event.places.values()) == [1, 2, 3, 4, 5, 5, 5, 5]


def test_a_tournament_ends_when_neither_finalist_appears(cup):
    event = cup(4)
    event.play_ready()
    event.enter("Ana", "Ben", outcome="double_forfeit")
    assert event.loaded.tournament.is_finished
    assert all(event.places.values())
    assert Match.objects.count() == 2


def test_a_best_of_three_is_finished_at_two_nil_and_is_one_match_scored_in_games(cup):
    fixture = cup(2, best_of=3).enter("Ana", "Ben", games=[[11, 5], [12, 10]])
    assert fixture.state == "finished"
    assert [side.score for side in Match.objects.get().sides] == [2, 0]


def test_a_walkover_advances_the_winner_and_rates_nobody(cup):
    event = cup(3)
    event.enter("Ben", "Cy", winner=1, outcome="walkover")
    assert event.ready == [("Ana", "Cy")]
    assert not Match.objects.exists()


def test_a_retirement_is_rated_without_its_unfinished_score(cup):
    cup(2).enter("Ana", "Ben", scores=[7, 2], winner=1, outcome="retired")
    assert [(side.place, side.score) for side in Match.objects.get().sides] == [
        (2, None),
        (1, None),
    ]


def test_a_heat_is_one_match_of_those_who_started(cup):
    cup(4, "heats").enter("Ana", "Ben", "Cy", "Dee", scores=[7, None, 10, 3])
    assert [str(side) for side in Match.objects.get().ranked_sides] == ["Cy", "Ana", "Dee"]


def test_the_lowest_score_wins_where_the_discipline_says_so(discipline, cup):
    discipline.lowest_wins = True
    discipline.save()
    event = cup(2, "round_robin")
    event.enter("Ana", "Ben", scores=[72, 68])
    assert event.places == {"Ana": 2, "Ben": 1}
    assert event.loaded.options[0].scoring.lowest_wins


@pytest.mark.parametrize(("state", "message"), [("waiting", "earlier result"), ("bye", "A bye")])
def test_only_a_match_with_its_sides_takes_a_result(cup, state, message):
    with pytest.raises(Refusal, match=message):
        record_result(cup(3).tournament.fixtures.get(state=state), Entry(winner=0))


def test_a_result_takes_the_same_queries_in_any_bracket(cup, django_assert_max_num_queries):
    def queries(size):
        fixture = cup([f"{size}-{n}" for n in range(size)]).tournament.fixtures.get(number=1)
        with django_assert_max_num_queries(100) as captured:
            record_result(fixture, Entry(scores=[2, 1]))
        return len(captured)

    queries(4)
    assert queries(16) == queries(256)
