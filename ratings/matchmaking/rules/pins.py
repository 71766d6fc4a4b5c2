"""Players who must be together, or apart, gathered into the blocks that a balancer moves."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.errors import Refusal


class TeamPin(NamedTuple):
    one: int
    other: int
    together: bool


class Blocks(NamedTuple):
    members: list[list[int]]
    rivals: list[set[int]]  # For each block, those that may not share its team.

    @classmethod
    def of(cls, players: int, pins: Sequence[TeamPin]) -> "Blocks":
        label = list(range(players))
        for pin in pins:
            if pin.together:
                label = [label[pin.one] if own == label[pin.other] else own for own in label]
        labels = sorted(set(label))
        members = [[p for p in range(players) if label[p] == own] for own in labels]
        rivals: list[set[int]] = [set() for _label in labels]
        for pin in pins:
            if not pin.together:
                one, other = labels.index(label[pin.one]), labels.index(label[pin.other])
                if one == other:
                    raise Refusal(
                        _("Two players are pinned both together and apart."), field="pins"
                    )
                rivals[one].add(other)
                rivals[other].add(one)
        return cls(members, rivals)


def impossible() -> Refusal:
    return Refusal(_("No teams of even size can keep all these pins. Remove one."), field="pins")
