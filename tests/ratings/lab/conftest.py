from datetime import date, timedelta

import pytest

from tests.ratings.systems.helpers import league_of_known_skill

FIRST_DAY = date(2020, 1, 1)


def day(number):
    return FIRST_DAY + timedelta(days=number)


@pytest.fixture
def history(league, command, tmp_path):
    """`history(90)` gives the club that many matches, one a day, among players of fixed skill."""

    def record(count):
        made_up = league_of_known_skill(1, count, players=8, home=0.5).history
        pairs = zip(made_up.player.reshape(-1, 2), made_up.score.reshape(-1, 2) + 20, strict=True)
        rows = [f"{day(n)},P{a},P{b},{x:g},{y:g}" for n, ((a, b), (x, y)) in enumerate(pairs)]
        file = tmp_path / "history.csv"
        file.write_text("\n".join(["date,home,away,home_score,away_score", *rows]))
        command("import_results", "club", file)

    return record
