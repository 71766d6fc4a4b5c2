"""Charts in percentages of their frame, so that they fit any width with text of one size."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from math import ceil, floor, log10

from core import wording
from core.messages import Text

Points = Iterable[tuple[float, float]]
Tick = tuple[float, Text]

EPOCH = date(1970, 1, 1).toordinal()
DAYS_A_MONTH = 365.25 / 12


def _number_label(value: float) -> str:
    return wording.plain_number(value, grouped=True)


def _share_label(share: float) -> str:
    """Write a percentage with as many decimals as it has, up to six."""
    decimals = len(f"{100 * share:.6f}".rstrip("0").partition(".")[2])
    return wording.percentage(share, decimals)


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: Callable[[float], str] = _number_label
    least_step: float = 0

    def place(self, value: float) -> float:
        if self.high == self.low:
            return 50
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def ticks(self) -> list[Tick]:
        step = _round_step(max((self.high - self.low) / 5, self.least_step) or 1)
        multiples = range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)
        return [(self.place(n * step), self.label(n * step)) for n in multiples]


class DateAxis(Axis):
    """An axis of days since 1970, ticked on the first of a year or a month where it can be."""

    def ticks(self) -> list[Tick]:
        first, last = (date.fromordinal(EPOCH + floor(end)) for end in (self.low, self.high))
        months = (self.high - self.low) / DAYS_A_MONTH
        if months < 3:
            days = range(first.toordinal(), last.toordinal() + 1, ceil(months * 7) or 1)
            marks = [(day, wording.day_and_month(day)) for day in map(date.fromordinal, days)]
        else:
            yearly = 12 * ceil(_round_step(months / 60))
            step = next((n for n in (1, 2, 3, 6) if months / n <= 5), yearly)
            numbers = range(12 * first.year, 12 * last.year + 12)
            starts = [date(n // 12, n % 12 + 1, 1) for n in numbers if n % step == 0]
            marks = [
                (day, str(day.year) if day.month == 1 else wording.short_month_name(day))
                for day in starts
            ]
        places = [(self.place(day.toordinal() - EPOCH), label) for day, label in marks]
        return [(place, label) for place, label in places if 0 <= place <= 100]


def whole_numbers(low: float, high: float) -> Axis:
    return Axis(low, high, least_step=1)


def shares(low: float = 0, high: float = 1) -> Axis:
    return Axis(low, high, _share_label)


@dataclass
class Chart:
    """What `charts/line.html` draws.

    A shape's classes are its kind and its colour: `line series-2`. The kinds are `line` (which may
    be `dashed`), `band`, `bars` and `dots`.
    """

    x: Axis
    y: Axis
    shapes: list[tuple[str, str]] = field(default_factory=list)
    marks: list[Tick] = field(default_factory=list)

    def draw(self, classes: str, *strokes: Points) -> None:
        """Add a shape, each of whose strokes joins its points. Bands and bars are filled."""
        paths = (
            " ".join(f"{self.x.place(x):g},{self._from_top(y):g}" for x, y in stroke)
            for stroke in strokes
        )
        # The empty last step gives a single point a length, so that it shows as a dot.
        self.shapes.append((classes, "".join(f"M{path}h0" for path in paths if path)))

    def dots(self, classes: str, points: Points) -> None:
        self.draw(f"dots {classes}", *([point] for point in points))

    def band(self, classes: str, lows: Points, highs: Points) -> None:
        self.draw(f"band {classes}", [*lows, *reversed(list(highs))])

    def mark(self, x: float, label: Text) -> None:
        """Add a labelled upright line."""
        self.marks.append((self.x.place(x), label))

    def rules(self) -> list[Tick]:
        return [(round(100 - place, 2), label) for place, label in self.y.ticks()]

    def _from_top(self, y: float) -> float:
        return round(100 - self.y.place(y), 2)


def _round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is no less than this."""
    power = 10.0 ** floor(log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * 0.999)
