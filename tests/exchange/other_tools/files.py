"""Made-up tournaments, in the shapes that Challonge and chess programs write."""

import json
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from exchange.other_tools.reader.files import read_tournament

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli", "Flo"]
PARIS = ZoneInfo("Europe/Paris")
START = datetime(2024, 7, 6, 14, tzinfo=UTC)
NOW = datetime(2025, 1, 1, tzinfo=UTC)


def participant_id(name, in_group=False):
    return None if name is None else NAMES.index(name) + (900 if in_group else 100)


def match(number, round_number, first, second, score=None, winner=None, *, links="", **fields):
    """`links` such as "W1 L2" say where the sides come from, with "-" for a seed.

    A match is finished `number` minutes after the start. Its winner follows from a plain score.
    """
    if score and winner is None and "-" not in (score[0], *score[2:3]):
        left, right = map(float, score.split(",")[-1].split("-"))
        winner = first if left > right else second if right > left else None
    in_group = "group_id" in fields
    finished = START + timedelta(minutes=number)
    record = {
        "id": number,
        "identifier": chr(ord("A") + number - 1),
        "round": round_number,
        "state": "complete" if score is not None else "open" if first and second else "pending",
        "group_id": None,
        "player1_id": participant_id(first, in_group),
        "player2_id": participant_id(second, in_group),
        "winner_id": participant_id(winner, in_group),
        "scores_csv": score or "",
        "forfeited": None,
        "completed_at": finished.isoformat() if score is not None else None,
    }
    for side, link in enumerate((links or "- -").split(), start=1):
        record[f"player{side}_prereq_match_id"] = None if link == "-" else int(link[1:])
        record[f"player{side}_is_prereq_match_loser"] = link[0] == "L"
    return {"match": record | fields}


def export(kind, size, matches, **fields):
    participants = [
        {
            "participant": {
                "id": participant_id(name),
                "name": name,
                "seed": seed,
                "active": True,
                "final_rank": None,
                "group_player_ids": [participant_id(name, in_group=True)],
            }
        }
        for seed, name in enumerate(NAMES[:size], start=1)
    ]
    over = all(record["match"]["state"] == "complete" for record in matches)
    return {
        "tournament": {
            "id": 7,
            "name": "Summer Cup",
            "tournament_type": kind,
            "state": "complete" if over else "underway",
            "pts_for_match_win": "1.0",
            "grand_finals_modifier": None,
            "participants": participants[::-1],
            "matches": matches,
        }
        | fields
    }


def as_bytes(file):
    if isinstance(file, bytes):
        return file
    return (file if isinstance(file, str) else json.dumps(file)).encode()


def read(file, **settings):
    """Read a file, and word its notes."""
    imported = read_tournament(as_bytes(file), PARIS, NOW, **settings)
    imported.notes[:] = map(str, imported.notes)
    return imported


def numbers_named(notes, noun):
    """The records that notes such as "Lines 4, 7: ..." are about."""
    numbers = set()
    for note in notes:
        if found := re.match(rf"{noun}e?s? ([\d, –]+): \S", note):
            for first, last in re.findall(r"(\d+)(?:–(\d+))?", found[1]):
                numbers.update(range(int(first), int(last or first) + 1))
    return numbers


def knockout(semi_final="2-0", winner=None):
    """Of four, with the final listed first."""
    return export(
        "single elimination",
        4,
        [
            match(3, 2, "Ana", "Cy", "1-3", links="W1 W2"),
            match(1, 1, "Ana", "Dee", semi_final, winner),
            match(2, 1, "Ben", "Cy", "0-2"),
        ],
    )


def double_elimination(played=9):
    """Of five, with no matches for byes. Ben loses early, and wins both finals."""
    plan = [
        (1, "Dee", "Eli", "2-0", "- -"),
        (2, "Ben", "Cy", "1-2", "- -"),
        (2, "Ana", "Dee", "2-1", "- W1"),
        (-1, "Ben", "Eli", "2-0", "L2 L1"),
        (-2, "Dee", "Ben", "0-2", "L3 W4"),
        (3, "Ana", "Cy", "2-0", "W3 W2"),
        (-3, "Cy", "Ben", "1-2", "L6 W5"),
        (4, "Ana", "Ben", "1-3", "W6 W7"),
        (4, "Ben", "Ana", "3-2", "W8 L8"),
    ]
    matches = []
    for number, (round_number, *sides, score, links) in enumerate(plan, start=1):
        known = [
            side if link == "-" or int(link[1:]) <= played else None
            for side, link in zip(sides, links.split(), strict=True)
        ]
        result = score if number <= played else None
        matches.append(match(number, round_number, *known, result, links=links))
    return export("double elimination", 5, matches)


def groups(final_begun=True):
    """Two groups that are not snaked. The first is a circle, from which Ben and Cy went on."""
    matches = [
        match(1, 1, "Ana", "Ben", "1-0", group_id=50),
        match(2, 2, "Ben", "Cy", "1-0", group_id=50),
        match(3, 3, "Cy", "Ana", "1-0", group_id=50),
        match(4, 1, "Dee", "Eli", "1-0", group_id=51),
        match(5, 2, "Eli", "Flo", "1-0", group_id=51),
        match(6, 3, "Flo", "Dee", "0-1" if final_begun else None, group_id=51),
    ]
    if final_begun:
        matches += [
            match(7, 1, "Ben", "Eli", "2-0"),
            match(8, 1, "Dee", "Cy", "2-1"),
            match(9, 2, "Ben", "Dee", "0-2", links="W7 W8"),
        ]
    return export("single elimination", 6, matches, group_stages_enabled=True)


def swiss():
    """Of five, in round 2 of 3."""
    matches = [
        match(1, 1, "Ana", "Cy", "6-3,4-6,7-5"),
        match(2, 1, "Ben", "Dee", "1-1"),
        match(3, 2, "Eli", "Ana", "0-2"),
        match(4, 2, "Cy", "Ben"),
        match(5, 3, None, None),
        match(6, 3, None, None),
    ]
    points = {"pts_for_match_win": "3.0", "pts_for_match_tie": "1.0", "pts_for_bye": "2.0"}
    return export("swiss", 5, matches, swiss_rounds=3, **points)


def trf(*players, header=("012 Club Championship", "042 2024/03/02"), ranks=None):
    """Each player is a name, points and rounds, such as ("Ana", 1.5, "2 w 1", "0000 - H").

    With `ranks`, which may be empty, the lines give those and no ratings or other details.
    """
    sex, details = ("m", f"1800 FRA {0:11} 1990/01/01") if ranks is None else (" ", "")
    places = range(1, len(players) + 1) if ranks is None else ranks or [""] * len(players)
    lines = [
        f"001 {number:4} {sex}    {name:33} {details:31} {points:4.1f} {places[number - 1]:>4}"
        + "".join(f"  {cell:>8}" for cell in cells)
        for number, (name, points, *cells) in enumerate(players, start=1)
    ]
    return "\r".join([*header, *lines]) + "\r"


def chess_open(*more_header):
    """A Swiss of five in round 3 of 4, with each kind of bye, a forfeit and an unrated game."""
    return trf(
        ("Müller, Zoé", 2.5, "3 w 1", "5 b =", "2 w 1"),
        ("Okafor, Ben", 1.5, "4 b +", "0000 - H", "1 b 0"),
        ("Ito, Cy", 1.0, "1 b 0", "4 w W", "5 b  "),
        ("Silva, Dee", 0.0, "2 w -", "3 b L", "0000 - Z"),
        ("Novak, Eli", 1.5, "0000 - U", "1 w =", "3 w  "),
        header=(
            "012 Spring Open",
            "132".ljust(91) + "24/03/02  24/03/09  24/03/16  24/03/23",
            "XXR 4",
            *more_header,
        ),
    )
