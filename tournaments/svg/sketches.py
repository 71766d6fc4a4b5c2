"""The shape of a tournament that has yet to be made."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.formats.base import Format
from tournaments.formats.layout import StagePreview, lay_out, preview
from tournaments.formats.state import derive
from tournaments.svg.boxes import Boxes
from tournaments.svg.bracket import Tree, draw

# Past this, a sketch is a smudge.
LARGEST = 64


@dataclass(frozen=True)
class Sketch:
    figures: StagePreview
    trees: list[Tree]

    @property
    def groups(self) -> list[range]:
        """A dot for each entrant of a stage that has no bracket."""
        if self.trees or self.figures.entrants > LARGEST:
            return []
        return [range(size) for size in self.figures.group_sizes]


def sketch(stages: Sequence[Format], field: int) -> list[Sketch]:
    return [Sketch(figures, _trees(figures)) for figures in preview(stages, field)]


def _trees(figures: StagePreview) -> list[Tree]:
    if not figures.options.is_knockout or figures.entrants > LARGEST:
        return []
    seeds = range(1, figures.entrants + 1)
    [stage] = derive(lay_out([figures.options], seeds)).stages
    return draw(Boxes(stage, dict.fromkeys(seeds, "")), stage.facts.slots)
