"""The table of a round robin or a Swiss: points first, then each tie-break in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.formats.pairings import Kind, Pairing
from tournaments.formats.scorecards import missed_rounds, scorecards
from tournaments.formats.scoring import Scoring, TieBreak
from tournaments.formats.tiebreaks import TieBreaker, split_by


@dataclass(frozen=True, slots=True)
class Standing:
    """A row of the table. `separated_by` is the tie-break that gave it a place of its own."""

    entrant: int
    place: int
    points: float
    played: int
    wins: int
    draws: int
    losses: int
    byes: int
    score_for: float
    score_against: float
    tie_breaks: dict[TieBreak, float | None]
    separated_by: TieBreak | None
    shares_place: bool

    @property
    def note(self) -> str:
        if self.separated_by:
            return str(self.separated_by.label)
        return _("Level on every tie-break") if self.shares_place and self.played else ""


def standings(
    entrants: Sequence[int], pairings: Sequence[Pairing], scoring: Scoring, *, swiss: bool = False
) -> list[Standing]:
    """Rank the entrants, best first. Those whom nothing separates share a place, in seed order."""
    absences = missed_rounds(entrants, pairings) if swiss else []
    cards = scorecards(entrants, [*pairings, *absences], scoring)
    ranking = _Ranking(TieBreaker(cards, scoring, swiss))
    table: list[Standing] = []
    for on_points in split_by(entrants, {entrant: cards[entrant].points for entrant in entrants}):
        for level, separated_by in ranking.separate(on_points, scoring.tie_breaks):
            place = len(table) + 1
            table += [ranking.row(e, place, separated_by, len(level) > 1) for e in level]
    return table


@dataclass
class _Ranking:
    breaker: TieBreaker

    def __post_init__(self) -> None:
        self.values = {
            tie_break: {e: self.breaker.value(tie_break, e) for e in self.breaker.cards}
            for tie_break in self.breaker.scoring.tie_breaks
        }

    def separate(
        self, tied: list[int], tie_breaks: Sequence[TieBreak]
    ) -> Iterator[tuple[list[int], TieBreak | None]]:
        """Split the tied, best first, and give for a lone entrant what set them apart."""
        if len(tied) == 1 or not tie_breaks:
            yield tied, None
            return
        tie_break = tie_breaks[0]
        for level in self._split(tied, tie_break):
            if len(level) == 1:
                yield level, tie_break
            elif tie_break is TieBreak.HEAD_TO_HEAD and len(level) < len(tied):
                # Fewer are tied now, so the results among just these may tell them apart.
                yield from self.separate(level, tie_breaks)
            else:
                yield from self.separate(level, tie_breaks[1:])

    def _split(self, tied: list[int], tie_break: TieBreak) -> list[list[int]]:
        values = self.values[tie_break]
        if tie_break is TieBreak.HEAD_TO_HEAD:
            levels, points = self.breaker.head_to_head(tied)
            values.update(points)
            return levels
        of_scores = tie_break in (TieBreak.SCORE_DIFFERENCE, TieBreak.SCORE_FOR)
        sign = -1 if of_scores and self.breaker.scoring.lowest_wins else 1
        return split_by(tied, {entrant: sign * (values[entrant] or 0) for entrant in tied})

    def row(
        self, entrant: int, place: int, separated_by: TieBreak | None, shares_place: bool
    ) -> Standing:
        card = self.breaker.cards[entrant]
        wins = sum(line.won for line in card.matches)
        draws = sum(line.drawn for line in card.matches)
        byes = [line.pairing.kind for line in card.decided if line.opponent is None]
        return Standing(
            entrant=entrant,
            place=place,
            points=card.points,
            played=len(card.matches),
            wins=wins,
            draws=draws,
            losses=len(card.matches) - wins - draws,
            byes=len(byes) - byes.count(Kind.ZERO_BYE),
            score_for=card.score_for,
            score_against=card.score_against,
            tie_breaks={tie_break: values[entrant] for tie_break, values in self.values.items()},
            separated_by=separated_by,
            shares_place=shares_place,
        )
