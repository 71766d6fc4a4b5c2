import random
from datetime import UTC, date, datetime, timedelta
from itertools import combinations

from leagues.models import Match
from leagues.services.editing import edit_league
from leagues.services.matches import void_match
from ratings.matchmaking.services.last_met import last_met

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"]
NEW_YEAR = datetime(2024, 1, 1, tzinfo=UTC)


def ids(league, names):
    return [league.players.get(name=name).pk for name in names]


def test_last_meetings_are_those_that_the_matches_show(league, discipline, play):
    rng = random.Random(5)
    with edit_league(league):
        for _ in range(30):
            sides, size = rng.choice([(2, 1), (2, 2), (3, 2), (4, 1)])
            names = rng.sample(NAMES, sides * size)
            match = play(
                *(" + ".join(names[side::sides]) for side in range(sides)),
                scores=[rng.randint(1, 2) for _ in range(sides)],
                played_at=NEW_YEAR + timedelta(days=rng.randrange(300)),
            )
            if rng.random() < 0.2:
                void_match(match)
    asked = ids(league, rng.sample(NAMES, 6))
    partners, opponents = {}, {}
    for match in Match.objects.rated().oldest_first().with_players():
        side_of = {member.player_id: member.side for member in match.participations.all()}
        for (row, one), (other_row, other) in combinations(enumerate(asked), 2):
            if {one, other} <= side_of.keys():
                dates = partners if side_of[one] == side_of[other] else opponents
                dates[row, other_row] = match.played_at.date()
    met = last_met(discipline, asked)
    assert partners
    assert (met.as_partners, met.as_opponents) == (partners, opponents)


def test_the_day_of_a_meeting_is_the_league_s(league, discipline, play):
    league.time_zone = "America/New_York"
    league.save()
    play("Ana", "Ben", played_at=NEW_YEAR)
    met = last_met(league.disciplines.get(), ids(league, ["Ana", "Ben"]))
    assert met.as_opponents == {(0, 1): date(2023, 12, 31)}


def test_a_meeting_too_far_back_to_be_read_is_not_denied(league, discipline, play, monkeypatch):
    monkeypatch.setattr("ratings.matchmaking.services.last_met.ENTRIES_READ", 4)
    for opponent in ["Ben", "Cy", "Cy", "Cy", "Dee"]:
        play("Ana", opponent)
    met = last_met(discipline, ids(league, ["Ana", "Ben", "Dee"]))
    assert [met.in_words(((one,), (other,))) for one, other in combinations(range(3), 2)] == [
        "have not met lately",
        "met today",
        "have never met",
    ]
