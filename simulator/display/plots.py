"""The plots of a battle, in percentages of their frame, so that they fit any width."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil, floor, log10

from simulator.battle.counts import Tally
from simulator.battle.exact import Turn
from simulator.battle.rules import Position
from simulator.battle.sample import wilson_interval
from simulator.battle.sweep import Point
from simulator.battle.wording import power_of_ten

Pairs = Iterable[tuple[float, float]]
Label = Callable[[float], str]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: Label
    least_step: float = 0

    def place(self, value: float) -> float:
        return round(100 * (value - self.low) / ((self.high - self.low) or 1), 2)

    def ticks(self) -> list[tuple[float, str]]:
        """Up to six round values: multiples of 1, 2 or 5 times a power of ten."""
        rough = max((self.high - self.low) / 5, self.least_step) or 1
        power = 10.0 ** floor(log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)
        multiples = range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)
        return [(self.place(n * step), self.label(n * step)) for n in multiples]


@dataclass
class Plot:
    """For `battles/_plot.html`. A shape is its CSS classes and an SVG path; y runs upwards."""

    x: Axis
    y: Axis
    shapes: list[tuple[str, str]] = field(default_factory=list)
    marks: list[tuple[float, str]] = field(default_factory=list)

    def draw(self, classes: str, *strokes: Pairs) -> None:
        path = "".join(
            "M" + " ".join(f"{self.x.place(x)},{self.y.place(y)}" for x, y in stroke)
            for stroke in strokes
        )
        self.shapes.append((classes, path))

    def rules(self) -> list[tuple[float, str]]:
        """The ticks of the y axis, measured from the top."""
        return [(round(100 - place, 2), label) for place, label in self.y.ticks()]


def hp_plot(positions: Sequence[Position]) -> Plot:
    """The share of its HP that each side has left, turn by turn."""
    plot = Plot(_whole_numbers(0, len(positions) - 1), _shares(0, 1))
    for side, colour in enumerate(("first", "second")):
        full = sum(positions[0].hp[side])
        plot.draw(f"line {colour}", [(at.turn, sum(at.hp[side]) / full) for at in positions])
    return plot


def growth_plot(turns: Sequence[Turn]) -> Plot:
    """Futures and distinct positions at each turn, on a logarithmic scale."""
    top = max(ceil(log10(max(turn.futures for turn in turns))), 1)
    powers = Axis(0, top, lambda power: power_of_ten(round(power)), least_step=1)
    plot = Plot(_whole_numbers(0, len(turns)), powers)
    futures = [(0, 0.0), *((turn.number, log10(turn.futures)) for turn in turns)]
    plot.draw("area first", [*futures, (len(turns), 0)])
    plot.draw("line first", futures)
    plot.draw("line neutral", [(0, 0), *((turn.number, log10(turn.positions)) for turn in turns)])
    return plot


def length_plot(endings: dict[int, Sequence[float]]) -> Plot:
    """A stacked bar for each turn: the chances of a win, a loss and a draw on it."""
    turns = _whole_numbers(min(endings) - 0.9, max(endings) + 0.9)
    plot = Plot(turns, _shares(0, min(1.1 * max(map(sum, endings.values())), 1)))
    for index, colour in enumerate(("first", "second", "neutral")):
        spans = [(n, sum(ends[:index]), sum(ends[: index + 1])) for n, ends in endings.items()]
        bars = (
            [(n - 0.42, low), (n - 0.42, high), (n + 0.42, high), (n + 0.42, low)]
            for n, low, high in spans
            if high > low
        )
        plot.draw(f"bars {colour}", *bars)
    return plot


def firming_plot(steps: Sequence[Tally], battles: int) -> Plot:
    """The estimate inside its 95% interval, as the battles add up."""
    bounds = [(step.total, *wilson_interval(step.wins, step.total)) for step in steps]
    lows, highs = [(n, low) for n, low, _ in bounds], [(n, high) for n, _, high in bounds]
    chances = _shares(min(low for _, low in lows), max(high for _, high in highs))
    plot = Plot(Axis(0, battles, _in_millions, least_step=1), chances)
    plot.draw("area first", [*lows, *reversed(highs)])
    plot.draw("line first", [(step.total, step.wins / step.total) for step in steps])
    return plot


def sweep_plot(points: Sequence[Point], low: int, high: int, fairest: Point | None) -> Plot:
    plot = Plot(_whole_numbers(low, high), _shares(0, 1))
    if any(point.draw for point in points):
        plot.draw("line neutral", [(point.value, point.draw) for point in points])
    plot.draw("line second dashed", [(point.value, point.loss) for point in points])
    plot.draw("line first", [(point.value, point.win) for point in points])
    plot.draw("dots first", *([(point.value, point.win)] * 2 for point in points))
    if fairest:
        plot.marks.append((plot.x.place(fairest.value), f"Fairest: {fairest.value:,}"))
    return plot


def _whole_numbers(low: float, high: float) -> Axis:
    return Axis(low, high, lambda value: f"{value:,.0f}", least_step=1)


def _in_millions(count: float) -> str:
    return f"{count / 1e6:g}M" if count >= 1e6 else f"{count:,.0f}"


def _shares(low: float, high: float) -> Axis:
    return Axis(low, high, lambda share: f"{100 * share:.6f}".rstrip("0").rstrip(".") + "%")
