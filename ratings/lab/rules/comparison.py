"""The systems side by side: which forecast best, and whether that is more than luck."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext_lazy as _

from core.messages import Text
from core.wording import or_list
from ratings.lab.rules.scoring import Difference, Duels, ForecastScore, difference, score
from ratings.systems import PREDICTORS
from ratings.systems.history import Floats

COIN_TOSS = "coin_toss"
LABELS: dict[str, Text] = {key: kind.label for key, kind in PREDICTORS.items()} | {
    COIN_TOSS: _("Coin toss")
}
# The intervals lean on the normal curve, which fewer matches do not follow.
LEAST_MATCHES = 30


@dataclass(frozen=True)
class ScoredForecaster:
    key: str
    score: ForecastScore
    behind_best: Difference | None  # None for the best, and with too few matches.

    @property
    def label(self) -> Text:
        return LABELS[self.key]

    @property
    def is_clearly_behind(self) -> bool:
        return self.behind_best is not None and self.behind_best.low > 0


@dataclass(frozen=True)
class SystemComparison:
    matches: int
    forecasters: list[ScoredForecaster]  # The systems and a coin toss, best first.

    @property
    def best(self) -> ScoredForecaster:
        return self.forecasters[0]

    @property
    def systems(self) -> list[ScoredForecaster]:
        return [each for each in self.forecasters if each.key != COIN_TOSS]

    @property
    def contenders(self) -> list[ScoredForecaster]:
        """Those that luck alone could have put behind the best."""
        return [each for each in self.forecasters[1:] if not each.is_clearly_behind]

    @property
    def has_intervals(self) -> bool:
        return self.matches >= LEAST_MATCHES

    @property
    def too_few(self) -> bool:
        return bool(self.contenders)

    @property
    def verdict(self) -> Text:
        level = [each.key for each in self.contenders]
        if not self.has_intervals:
            return _("Too few matches to tell: it takes %(least)s, and usually hundreds.") % {
                "least": LEAST_MATCHES
            }
        if self.best.key == COIN_TOSS and not level:
            return _("Every system forecast worse than a coin toss.")
        if COIN_TOSS in (self.best.key, *level):
            return _("Too few matches to tell: no system is clearly better than a coin toss yet.")
        if not level:
            return _("%(best)s forecast best, by more than luck explains.") % {
                "best": self.best.label
            }
        message = _("%(best)s leads, but there are too few matches to tell it from %(others)s.")
        return message % {"best": self.best.label, "others": or_list(LABELS[key] for key in level)}


def compare(duels: Duels, forecasts: Mapping[str, Floats]) -> SystemComparison:
    """Judge each system's expected scores for these duels, of which there is at least one."""
    forecasts = {**forecasts, COIN_TOSS: np.full(len(duels.match), 0.5)}
    scores = {key: score(duels, expected) for key, expected in forecasts.items()}
    best, *others = sorted(scores, key=lambda key: scores[key].log_loss)
    behind = [
        ScoredForecaster(key, scores[key], gap(duels, forecasts[key], forecasts[best]))
        for key in others
    ]
    return SystemComparison(duels.matches, [ScoredForecaster(best, scores[best], None), *behind])


def gap(duels: Duels, expected: Floats, baseline: Floats) -> Difference | None:
    """Measure how much higher one log loss is than another, if there are enough matches to say."""
    return difference(duels, expected, baseline) if duels.matches >= LEAST_MATCHES else None
