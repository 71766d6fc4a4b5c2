"""Why each rating moved: the match is rated bare, then again as each option is switched on.

So the parts come from the code that rates, and always add up to the real change.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _

from core.messages import Text
from core.wording import decimal_number, percentage, plain_number
from ratings.systems.base import System
from ratings.systems.history import Floats, History
from ratings.systems.state import LAST_PLAYED, RatingState
from ratings.systems.strengths import Strengths

NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Reason:
    label: Text
    sentence: Text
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
    reasons: list[list[Reason]] = [[] for _row in before]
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
) -> Iterator[tuple[Text, Sequence[Text], Floats]]:
    """Yield each stage's label, its sentence for each participant, and the resulting ratings."""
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
    yield _("Result"), results, old.rating + (new.mean - old.mean)
    surer = _("The rating allows for uncertainty, which this match changed.")
    yield _("Certainty"), [surer] * count, new.rating

    weight = _("This tournament counts %(weight)s times.") % {
        "weight": plain_number(match.importance[0])
    }
    for label, sentence, column in [
        (_("Home advantage"), _("The home side was expected to do better at home."), "at_home"),
        (_("Margin"), _("The size of the margin counts, as well as who won."), "score"),
        (_("Tournament"), weight, "importance"),
    ]:
        plain = plain._replace(**{column: getattr(match, column)})
        yield label, [sentence] * count, _rated(bare, present, plain)

    for option in system.options:
        bare = bare.changed({name: getattr(system, name) for name in option.off})
        sentences = [option.sentence] * count
        yield option.label, sentences, _rated(bare, present, match)

    away = _("Time since each player's previous match is allowed for.")
    yield _("Time away"), [away] * count, _rated(system, state, match)


def _rated(system: System, state: RatingState, match: History) -> Floats:
    return system.shown(system.rate(state.copy(), match).after).rating


def _result_sentences(strengths: Strengths, match: History) -> list[str]:
    win, draw = strengths.pairwise()
    count = len(match.place)
    # Less the half that a side scores against itself.
    expected = (win + draw / 2).sum(axis=1) - 0.5
    if count == 2:
        sentences = [
            _("Drew, where the ratings alone expected a score of %(score)s."),
            _("Won, where the ratings alone expected a score of %(score)s."),
            _("Lost, where the ratings alone expected a score of %(score)s."),
        ]
        by_side = [
            sentences[lead] % {"score": percentage(score)}
            for lead, score in zip(np.sign(match.place[::-1] - match.place), expected, strict=True)
        ]
    else:
        by_side = [
            _("Took place %(place)s of %(sides)s, where the ratings alone expected %(expected)s.")
            % {"place": place, "sides": count, "expected": decimal_number(count - score, 1)}
            for place, score in zip(match.place, expected, strict=True)
        ]
    return [
        _with_weight(by_side[side], weight)
        for side, weight in zip(match.side_of_participant, match.weight, strict=True)
    ]


def _with_weight(sentence: str, weight: float) -> str:
    if weight == 0:
        return _("Did not play, so the rating stays.")
    if weight == 1:
        return sentence
    played = _("Played %(share)s of the match.") % {"share": percentage(weight)}
    return f"{sentence} {played}"
