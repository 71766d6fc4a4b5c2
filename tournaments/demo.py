"""The demo's tournaments: one of each kind, finished, under way or still open to sign up."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from leagues.demo.leagues import GAME_NIGHT, TABLE_TENNIS, Demo
from leagues.demo.regulars import WEEKS, Regular, club_night, game_to_eleven, race_to_ten
from leagues.models import Discipline
from leagues.services.editing import edit_league
from tournaments.formats.base import Format
from tournaments.formats.progress import FixtureState
from tournaments.formats.registry import parse_format
from tournaments.formats.result_cards import Entry
from tournaments.lineups import Lineup
from tournaments.models import Fixture, Tournament
from tournaments.services.desk import fill_courts
from tournaments.services.fixtures import record_result
from tournaments.services.organising import create_tournament, start_tournament
from tournaments.services.rounds import pair_next_round

TABLES = ["Table 1", "Table 2", "Table 3"]
PAIRS = ["Net Gains", "Spin Doctors", "The Loopers", "Edge Cases", "Paddle Steamers", "Chop Shop"]


def hold_demo_tournaments(demo: Demo) -> None:
    singles, doubles = demo.leagues[TABLE_TENNIS].disciplines.all()
    _hold_table_tennis(singles, doubles, demo.regulars[TABLE_TENNIS], demo.rng)
    board_game = demo.leagues[GAME_NIGHT].disciplines.get()
    _hold_game_night(board_game, demo.regulars[GAME_NIGHT], demo.rng)


def _hold_table_tennis(
    singles: Discipline, doubles: Discipline, paddlers: Sequence[Regular], rng: random.Random
) -> None:
    host, names = _Host(singles, paddlers, rng), [paddler.name for paddler in paddlers]
    knockout = parse_format(
        "single_elimination", {"third_place": True, "best_of": 3, "best_of_rounds": {"final": 5}}
    )
    groups = parse_format("round_robin", {"groups": 4, "scoring": "football"})
    host.hold("Founders’ Trophy", 12, [groups, parse_format("single_elimination")], names[2:])
    host.hold("Riverside Open", 22, [knockout], rng.sample(names, 13))

    partners = rng.sample(names, 2 * len(PAIRS))
    teams = [Lineup(tuple(partners[2 * n : 2 * n + 2]), name) for n, name in enumerate(PAIRS)]
    league = [parse_format("round_robin")]
    _Host(doubles, paddlers, rng).hold("Doubles League", 25, league, teams, team_size=2)

    swiss = [parse_format("swiss", {"rounds": 5})]
    host.hold("Ladder Night Swiss", WEEKS - 2, swiss, names[:11], results=17, players_report=True)
    double = [parse_format("double_elimination", {"best_of": 3})]
    championship = host.hold(
        "Club Championship", WEEKS - 1, double, names[:16], results=13, courts=TABLES
    )
    fill_courts(championship)
    host.plan("Newcomers’ Cup", WEEKS + 1, [knockout], names[-5:], sign_up_open=True, cap=16)


def _hold_game_night(game: Discipline, gamers: Sequence[Regular], rng: random.Random) -> None:
    heats = [parse_format("heats", {"rounds": 3, "advance": 4}), parse_format("heats")]
    _Host(game, gamers, rng).hold("Traders’ Masters", 27, heats, [gamer.name for gamer in gamers])


def _morning(week: int) -> datetime:
    """The morning after that week's club night."""
    return club_night(week) + timedelta(hours=15)


@dataclass
class _Host:
    discipline: Discipline
    regulars: Sequence[Regular]
    rng: random.Random

    def plan(
        self,
        name: str,
        week: int,
        stages: Sequence[Format],
        entrants: Sequence[str | Lineup],
        **settings: Any,
    ) -> Tournament:
        return create_tournament(
            self.discipline, name, stages, entrants=entrants, starts_at=_morning(week), **settings
        )

    def hold(
        self,
        name: str,
        week: int,
        stages: Sequence[Format],
        entrants: Sequence[str | Lineup],
        results: int | None = None,
        **settings: Any,
    ) -> Tournament:
        """Play it to the end, or for this many results."""
        tournament = self.plan(name, week, stages, entrants, **settings)
        start_tournament(tournament)
        begins = _morning(week)
        ready = tournament.fixtures.filter(state=FixtureState.READY).order_by(
            "stage", "round", "number"
        )
        with edit_league(tournament.league):
            Tournament.objects.filter(pk=tournament.pk).update(started_at=begins)
            for played in count():
                if played == results or tournament.is_finished:
                    break
                if not ready.exists():
                    pair_next_round(tournament, publish=True)
                fixture, at = ready[0], begins + timedelta(minutes=10 * played)
                record_result(fixture, self._play(fixture, week), played_at=at)
        return tournament

    def _play(self, fixture: Fixture, week: int) -> Entry:
        by_name = {regular.name: regular for regular in self.regulars}
        teams = [[by_name[p.name] for p in side.players] for side in fixture.load_entrants()]
        if len(teams) > 2:
            return Entry(scores=race_to_ten([player for [player] in teams], week, self.rng))
        if fixture.best_of == 1:
            return Entry(scores=game_to_eleven(teams, week, self.rng))
        games: list[list[int]] = []
        won = [0, 0]
        while max(won) <= fixture.best_of // 2:
            games.append(game_to_eleven(teams, week, self.rng))
            won[games[-1].index(max(games[-1]))] += 1
        return Entry(games=games)
