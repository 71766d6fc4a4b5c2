"""The geometry of a bracket: where each box goes, and the connectors between them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from statistics import fmean
from unicodedata import combining, east_asian_width

from tournaments.drawing.boxes import Box, Boxes, Line
from tournaments.formats.options import Format
from tournaments.formats.progress import State
from tournaments.formats.slots import Bracket, Slot

WIDTH = 200
LINE = 27
COLUMN = WIDTH + 32
# Above each box there is room for its caption, and above those for the rounds' titles.
CAPTION = 24
TOP = 30 + CAPTION
ROW = 2 * LINE + CAPTION
# How many letters of ordinary width fit between the seed and the score.
NAME_ROOM = 18


@dataclass(frozen=True)
class Node:
    box: Box
    x: int
    y: int
    had_bye: bool = False

    @property
    def height(self) -> int:
        return LINE * len(self.box.lines)

    @property
    def middle(self) -> int:
        return self.y + self.height // 2

    @property
    def rows(self) -> list[tuple[int, Line, str]]:
        """Each line, with how far down the box it starts and as much of its name as fits."""
        lines = enumerate(self.box.lines)
        return [(LINE * index, line, shortened(line.name)) for index, line in lines]


@dataclass(frozen=True)
class Connector:
    path: str
    # Who went along it.
    entrants: frozenset[int]


@dataclass(frozen=True)
class Tree:
    title: str
    nodes: list[Node]
    connectors: list[Connector]

    @property
    def width(self) -> int:
        return max(node.x for node in self.nodes) + WIDTH

    @property
    def height(self) -> int:
        return max(node.y + node.height for node in self.nodes)

    @property
    def headings(self) -> list[tuple[int, Slot]]:
        """Where each round's column starts, and one of its slots."""
        slots = {n.x: n.box.slot for n in self.nodes if n.box.slot.bracket != Bracket.THIRD_PLACE}
        return sorted(slots.items())


def draw(boxes: Boxes, slots: Sequence[Slot]) -> list[Tree]:
    """One tree, or the winners' and the losers' of a double elimination."""
    if boxes.stage.facts.options.format is Format.HEATS:
        return [_heats(boxes, slots)] if slots else []
    losers = [slot for slot in slots if slot.bracket is Bracket.LOSERS]
    others = [slot for slot in slots if slot.bracket is not Bracket.LOSERS]
    is_double = boxes.stage.facts.options.format is Format.DOUBLE_ELIMINATION
    trees = [
        _tree("Winners’ bracket" if is_double else "", boxes, others),
        _tree("Losers’ bracket", boxes, losers),
    ]
    return [tree for tree in trees if tree.nodes]


def _tree(title: str, boxes: Boxes, slots: Sequence[Slot]) -> Tree:
    """Each match with nothing before it takes a row, and the others sit between their feeders."""
    progress = boxes.stage.progress
    drawn: dict[int, Slot] = {}
    feeders: dict[int, list[int]] = {}
    for slot in slots:
        fed_by = [feeder for feeder, place in slot.sources if place == 1 and feeder in drawn]
        state = progress[slot.number].state
        # An opening bye takes no room: its entrant starts a column further on.
        if state is not State.SKIPPED and (fed_by or state is not State.BYE):
            drawn[slot.number], feeders[slot.number] = slot, fed_by
    rounds = dict.fromkeys(_round(slot) for slot in drawn.values() if not _is_for_third(slot))
    columns = {key: index * COLUMN for index, key in enumerate(rounds)}
    nodes: dict[int, Node] = {}
    rows = count()

    def place(slot: Slot) -> Node:
        before = [place(drawn[feeder]).y for feeder in feeders[slot.number]]
        y = round(fmean(before)) if before else TOP + ROW * next(rows)
        had_bye = any(
            feeder and progress[feeder].state is State.BYE and progress[feeder].entrants
            for feeder, _ in slot.sources
        )
        nodes[slot.number] = Node(boxes.of(slot.number), columns[_round(slot)], y, had_bye)
        return nodes[slot.number]

    feeding = {feeder for fed_by in feeders.values() for feeder in fed_by}
    last = [place(s) for n, s in drawn.items() if n not in feeding and not _is_for_third(s)]
    for slot in filter(_is_for_third, drawn.values()):
        nodes[slot.number] = Node(boxes.of(slot.number), last[-1].x, last[-1].y + ROW + LINE)
    links = [_connector(nodes[feeder], nodes[n]) for n in drawn for feeder in feeders[n]]
    return Tree(title, [nodes[number] for number in drawn], links)


def _heats(boxes: Boxes, slots: Sequence[Slot]) -> Tree:
    """A column for each round, centred on the tallest."""
    rounds = defaultdict(list)
    for slot in slots:
        rounds[slot.round].append(boxes.of(slot.number))
    heights = {n: sum(LINE * len(b.lines) + CAPTION for b in heats) for n, heats in rounds.items()}
    nodes = {}
    for column, (number, heats) in enumerate(rounds.items()):
        y = TOP + (max(heights.values()) - heights[number]) // 2
        for box in heats:
            nodes[box.slot.number] = node = Node(box, column * COLUMN, y)
            y += node.height + CAPTION
    links = [
        _connector(nodes[feeder], node)
        for node in nodes.values()
        for feeder in sorted({source.slot for source in node.box.slot.sources} & nodes.keys())
    ]
    return Tree("", list(nodes.values()), links)


def _connector(start: Node, end: Node) -> Connector:
    left, right = start.x + WIDTH, end.x
    bend = (left + right) // 2
    path = f"M{left} {start.middle}C{bend} {start.middle} {bend} {end.middle} {right} {end.middle}"
    if len(start.box.lines) == 2:
        path = f"M{left} {start.middle}H{bend}V{end.middle}H{right}"
    travelled = set(start.box.progress.entrants) & set(end.box.progress.entrants)
    return Connector(path, frozenset(travelled))


def _round(slot: Slot) -> tuple[Bracket, int]:
    return slot.bracket, slot.round


def _is_for_third(slot: Slot) -> bool:
    return slot.bracket is Bracket.THIRD_PLACE


def shortened(name: str) -> str:
    """SVG has no ellipsis of its own, so a name is cut by an estimate of its letters' widths."""
    used = 0.0
    for index, letter in enumerate(name):
        used += _letter_width(letter)
        if used > NAME_ROOM:
            return name[: index - 1].rstrip() + "…"
    return name


def _letter_width(letter: str) -> float:
    if combining(letter):
        return 0
    if east_asian_width(letter) in "WF" or letter in "MWmw":
        return 1.7
    return 0.55 if letter in "fijlrtI '.-" else 1.25 if letter.isupper() else 1.05
