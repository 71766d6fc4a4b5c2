"""Why each rating moved: the match is rated bare, then again as each option is switched on.

So the parts come from the code that rates, and always add up to the real change.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ratings.systems.base import System
from ratings.systems.history import Floats, History
from ratings.systems.state import LAST_PLAYED, RatingState
from ratings.systems.strengths import Strengths

NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Reason:
    label: str
    sentence: str
    change: float


@dataclass(frozen=True)
class Explanation:
    before: float
    after: float
    reasons: tuple[Reason, ...]

    @property
    def change(self) -> float:
        return self.after - self.before


def explain(system: System, match: History, before: Floats, shared: Floats) -> list[Explanation]:
    """Explain one match to each participant, given their rows and the shared vector before it."""
    match = match._replace(player=np.arange(len(before), dtype=np.int64))
    state = RatingState(np.array(before, np.float64), np.array(shared, np.float64))
    start = system.shown(state.players)
    reasons: list[list[Reason]] = [[] for _ in before]
    reached = start.rating
    for label, sentences, ratings in _stages(system, state, match):
        for own, sentence, change in zip(reasons, sentences, ratings - reached, strict=True):
            if not own or abs(change) > NEGLIGIBLE:
                own.append(Reason(label, sentence, float(change)))
        reached = ratings
    return [
        Explanation(float(old), float(new), tuple(own))
        for old, new, own in zip(start.rating, reached, reasons, strict=True)
    ]


def _stages(
    system: System, state: RatingState, match: History
) -> Iterator[tuple[str, list[str], Floats]]:
    """Each stage's label, its sentence for each participant, and the ratings that it leads to."""
    count = len(match.player)
    bare = system.changed({k: v for option in system.options for k, v in option.off.items()})
    plain = match._replace(
        at_home=np.array([False]), importance=np.ones(1), score=np.full(len(match.score), np.nan)
    )
    present = state.copy()
    present.players[:, LAST_PLAYED] = match.time[0]

    trace = bare.rate(present.copy(), plain)
    old, new = bare.shown(present.players), bare.shown(trace.after)
    results = _result_sentences(Strengths(trace.sides, bare.curve), match)
    yield "Result", results, old.rating + (new.mean - old.mean)
    surer = "The rating allows for uncertainty, which this match changed."
    yield "Certainty", [surer] * count, new.rating

    for label, sentence, column in [
        ("Home advantage", "The home side was expected to do better at home.", "at_home"),
        ("Margin", "The size of the margin counts, as well as who won.", "score"),
        ("Tournament", f"This tournament counts {match.importance[0]:g} times.", "importance"),
    ]:
        plain = plain._replace(**{column: getattr(match, column)})
        yield label, [sentence] * count, _rated(bare, present, plain)

    for option in system.options:
        bare = bare.changed({name: getattr(system, name) for name in option.off})
        sentences = [option.sentence] * count
        yield option.label, sentences, _rated(bare, present, match)

    away = "Time since each player's previous match is allowed for."
    yield "Time away", [away] * count, _rated(system, state, match)


def _rated(system: System, state: RatingState, match: History) -> Floats:
    return system.shown(system.rate(state.copy(), match).after).rating


def _result_sentences(strengths: Strengths, match: History) -> list[str]:
    win, draw = strengths.pairwise()
    count = len(match.place)
    # Less the half that a side scores against itself.
    expected = (win + draw / 2).sum(axis=1) - 0.5
    if count == 2:
        verbs = [("Drew", "Won", "Lost")[lead] for lead in np.sign(match.place[::-1] - match.place)]
        by_side = [
            f"{verb}, where the ratings alone expected a score of {score:.0%}."
            for verb, score in zip(verbs, expected, strict=True)
        ]
    else:
        by_side = [
            f"Took place {place} of {count}, where the ratings alone expected {count - score:.1f}."
            for place, score in zip(match.place, expected, strict=True)
        ]
    return [
        _with_weight(by_side[side], weight)
        for side, weight in zip(match.side_of_participant, match.weight, strict=True)
    ]


def _with_weight(sentence: str, weight: float) -> str:
    if weight == 0:
        return "Did not play, so the rating stays."
    return sentence if weight == 1 else f"{sentence} Played {weight:.0%} of the match."
