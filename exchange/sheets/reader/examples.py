"""Small sheets that show an organiser what can be imported."""

from typing import NamedTuple


class ExampleSheet(NamedTuple):
    title: str
    note: str
    rows: list[list[str]]


EXAMPLES = [
    ExampleSheet(
        "A row a match",
        "Join team-mates with +.",
        [
            ["Date", "Side A", "Side B", "Score"],
            ["2025-01-05", "Ana", "Ben", "11-7"],
            ["2025-01-12", "Ana + Cy", "Ben + Di", "6-3 7-5"],
        ],
    ),
    ExampleSheet(
        "Winner and loser",
        "Without dates, the file's order counts.",
        [["Winner", "Loser"], ["Ana", "Ben"], ["Cy", "Ana"]],
    ),
    ExampleSheet(
        "A row a participant",
        "For races and board games.",
        [
            ["Match", "Date", "Player", "Place"],
            ["1", "2025-01-05", "Ana", "1"],
            ["1", "2025-01-05", "Ben", "2"],
            ["1", "2025-01-05", "Cy", "DNF"],
        ],
    ),
    ExampleSheet(
        "Players",
        "A starting rating is optional.",
        [["Name", "Elo"], ["Ana", "1620"], ["Ben", "1480"], ["Cy", ""]],
    ),
]
