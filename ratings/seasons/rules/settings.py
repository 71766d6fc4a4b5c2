"""The settings that a season is judged by, and which finished seasons a change would rate anew."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from ratings.lab.rules.timeline import SeasonStart
from ratings.systems import SYSTEMS, Predictor, System, build_predictors

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class SeasonSettings:
    ranking: str
    forecasting: str
    least_matches: int
    # By system and name. One that is left out has its default.
    parameters: dict[str, dict[str, float]]
    # False for a season that ended in release 1.0.0, where one qualified player left out the rest.
    lists_all_if_most_are_provisional: bool = True

    @property
    def ranking_system(self) -> System:
        return SYSTEMS[self.ranking](**self.parameters.get(self.ranking, {}))

    @property
    def forecaster(self) -> Predictor:
        return build_predictors({self.forecasting: {}, **self.parameters})[self.forecasting]


def seasons_to_rerate(old: Mapping[Key, SeasonStart], new: Mapping[Key, SeasonStart]) -> list[Key]:
    """List the finished seasons that stay, but with other dates or ratings to start from."""
    before, after = dict(_finished(old)), dict(_finished(new))
    return [key for key, basis in before.items() if key in new and after.get(key) != basis]


def _finished(seasons: Mapping[Key, SeasonStart]) -> Iterable[tuple[Key, object]]:
    """Return each finished season's dates, with the softenings since the last fresh start."""
    softenings: tuple[SeasonStart, ...] = ()
    in_order = sorted(seasons.items(), key=lambda item: item[1])
    for (key, start), (_, following) in pairwise(in_order):
        if start.keep < 1:
            softenings = (*softenings, start) if start.keep else (start,)
        yield key, (start.time, following.time, softenings)
