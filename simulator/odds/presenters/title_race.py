"""The chart of how the race for the title has gone."""

from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.charts import Chart, shares, whole_numbers
from core.wording import percentage
from simulator.odds.presenters.odds import EntrantOdds, Odds
from simulator.odds.services.forecaster import Reply
from simulator.odds.services.title_race import Moment

RUNNERS = 6


class Race(NamedTuple):
    """`runners` are in the order of their colours."""

    chart: Chart
    runners: list[EntrantOdds]
    description: str


def race_chart(odds: Odds, reply: Reply) -> Race | None:
    """Chart those who lead now or once did, from the draw to the latest result."""
    played = sum(bool(fixture.result) for fixture in odds.loaded.fixtures.values())
    moments = map(Moment._make, reply.content.get("moments", []))
    earlier = {m.results: dict(m.titles) for m in moments if m.results < played}
    if not earlier:
        return None
    curves = {
        number: [*((x, at.get(number, 0)) for x, at in earlier.items()), (played, line.title.value)]
        for number, line in odds.entrants.items()
    }
    peaks = {number: max(chance for _results, chance in curve) for number, curve in curves.items()}
    shown = sorted(curves, key=lambda e: peaks[e] + curves[e][-1][1], reverse=True)[:RUNNERS]
    # Colours go by seed, so that they do not change places with every result.
    runners = [line for number, line in odds.entrants.items() if number in shown]
    chart = Chart(whole_numbers(0, played), shares(0, ceil(10 * max(peaks.values())) / 10))
    for colour, line in enumerate(runners, start=1):
        chart.draw(f"line series-{colour}", curves[line.entrant.number])
        chart.dots(f"series-{colour}", curves[line.entrant.number][-1:])
    course = _("%(entrant)s from %(before)s to %(now)s")
    courses = "; ".join(
        course
        % {
            "entrant": line.entrant,
            "before": percentage(curves[line.entrant.number][0][1]),
            "now": line.title,
        }
        for line in runners
    )
    return Race(chart, runners, _("Title chances since the draw: %(list)s.") % {"list": courses})
