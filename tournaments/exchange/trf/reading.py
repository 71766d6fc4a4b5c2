"""Read the text of a TRF into a report."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime

from core.errors import Refusal
from tournaments.exchange.sheets.dates import DateOrder, date_order, read_date
from tournaments.exchange.sheets.tables import quoted
from tournaments.exchange.trf.games import MAX_ROUNDS, PlayerLine, games, player_line, round_columns
from tournaments.exchange.trf.report import POINTS_CODES, TIE_BREAK_CODES, Report
from tournaments.exchange.trf.writing import in_ascii
from tournaments.formats.options import MAX_ENTRANTS, Format
from tournaments.formats.pairings import Kind, Pairing
from tournaments.formats.scorecards import last_round, scorecards
from tournaments.formats.scoring import PRESETS, Scoring

# Each record's lines, by the code that opens them: their numbers and their text.
Records = Mapping[str, list[tuple[int, str]]]

_USUAL_POINTS = ((1, 0.5, 0), (3, 1, 0), (2, 1, 0), (3, 2, 1))
_EXTENDED_POINTS_CODES = {"win": "WW?", "draw": "W?D", "loss": "W?L", "bye": "PAB"}


def read_report(text: str) -> Report:
    # Columns count letters, and an accent is not one.
    text = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
    records = defaultdict(list)
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        records[line[:3].upper()].append((number, line.rstrip()))
    players = _players(records)
    found = sorted(games(players), key=lambda game: game[0].round)
    pairings = [pairing for pairing, _ in found]
    paired = last_round(pairing for pairing in pairings if pairing.second)
    meetings = _round_robin_meetings(records, len(players), pairings)
    absent = re.findall(r"[0-9]{1,4}", _value(records, "XXZ"))
    return Report(
        name=_value(records, "012"),
        players=_names(records, players),
        pairings=pairings,
        rounds=max(paired, _planned_rounds(records)),
        format=Format.ROUND_ROBIN if meetings else _swiss_format(records),
        meetings=meetings or 1,
        scoring=_with_tie_breaks(records, _points(records, players, pairings)),
        top_seed_white=_top_seed_white(records, pairings),
        dates=_dates(records, last_round(p for p in pairings if p.kind is Kind.PLAYED)),
        unrated=frozenset(pairing for pairing, unrated in found if unrated),
        absent=frozenset(i for i, p in enumerate(players, start=1) if str(p.number) in absent),
    )


def _value(records: Records, *codes: str) -> str:
    """What the lines with these codes say."""
    return " ".join(text[4:].strip() for code in codes for _, text in records.get(code, []))


def _players(records: Records) -> list[PlayerLine]:
    lines = records.get("001", [])
    if not lines:
        raise Refusal("This is neither Challonge’s JSON nor a TRF, whose player lines start 001.")
    if len(lines) > MAX_ENTRANTS:
        raise Refusal(f"A tournament has at most {MAX_ENTRANTS:,} players.")
    if "013" in records or "310" in records:
        raise Refusal("This TRF is of a team tournament. Only individual ones can be imported.")
    players: dict[int, PlayerLine] = {}
    for number, text in lines:
        player = player_line(number, text)
        if players.setdefault(player.number, player) is not player:
            raise Refusal(f"Line {number}: two players are numbered {player.number}.")
    return [players[number] for number in sorted(players)]


def _names(records: Records, players: Sequence[PlayerLine]) -> list[str]:
    """Our own files give a name in full in a comment, which counts while it fits the player."""
    in_full = {}
    for _, text in records.get("###", []):
        if found := re.fullmatch(r"### +([0-9]{1,4}) is (.+)", text):
            in_full[int(found[1]), in_ascii(found[2], int(found[1])).strip()] = found[2]
    written = ((p.number, p.name.strip() or f"Player {p.number}") for p in players)
    return [in_full.get((number, name), name) for number, name in written]


def _planned_rounds(records: Records) -> int:
    stated = (_value(records, "142") or _value(records, "XXR")).split()
    if not stated:
        return 0
    if not re.fullmatch(r"[0-9]{1,3}", stated[0]) or int(stated[0]) > MAX_ROUNDS:
        raise Refusal(f"The number of rounds, on line 142 or XXR, must be up to {MAX_ROUNDS}.")
    return int(stated[0])


def _round_robin_meetings(records: Records, field: int, pairings: Sequence[Pairing]) -> int:
    """How often each pair meets, or 0 in a Swiss. A file that does not say is told by its games."""
    kind = _value(records, "092", "192").upper()
    met = Counter(frozenset(pairing.entrants) for pairing in pairings if pairing.second)
    most = max(met.values(), default=1)
    if "SWISS" in kind or "DUTCH" in kind or most > 2:
        return 0
    if "ROBIN" in kind or "BERGER" in kind:
        return 2 if "DOUBLE" in kind else most
    all_met = met.total() == most * field * (field - 1) // 2
    scoring_byes = any(not p.second and p.kind is not Kind.ZERO_BYE for p in pairings)
    return most if all_met and not scoring_byes else 0


def _swiss_format(records: Records) -> Format:
    return Format.SWISS if _value(records, "192").upper() == "CUSTOM_SWISS" else Format.DUTCH


def _top_seed_white(records: Records, pairings: Sequence[Pairing]) -> bool:
    stated = _value(records, "152", "XXC").upper()
    if found := re.search(r"\b(?:(W|WHITE1)|B|BLACK1)\b", stated):
        return bool(found[1])
    opening = [pairing for pairing in pairings if pairing.round == 1 and pairing.second]
    top = min(opening, key=lambda pairing: min(pairing.entrants), default=None)
    return top is None or top.first == min(top.entrants)


def _points(
    records: Records, players: Sequence[PlayerLine], pairings: Sequence[Pairing]
) -> Scoring:
    """The points that the file states, or else the usual system that gives its totals."""
    chess = PRESETS["chess"]
    stated = _stated_points(_value(records, "162"), POINTS_CODES, r"\s*") or _stated_points(
        _value(records, "XXS"), _EXTENDED_POINTS_CODES, "="
    )
    if stated:
        return Scoring.from_json(chess.as_json() | {"bye": stated.get("win", 1)} | stated)
    numbers = range(1, len(players) + 1)
    for win, draw, loss in _USUAL_POINTS:
        for bye in (win, draw, 0):
            scoring = replace(chess, win=win, draw=draw, loss=loss, bye=bye)
            cards = zip(players, scorecards(numbers, pairings, scoring).values(), strict=True)
            if all(player.points in (None, card.points) for player, card in cards):
                return scoring
    return chess


def _stated_points(text: str, codes: Mapping[str, str], separator: str) -> dict[str, float]:
    found = {
        result: re.search(rf"\b{code}{separator}([0-9]*\.?[0-9]+)", text.upper())
        for result, code in codes.items()
    }
    return {result: float(points[1]) for result, points in found.items() if points}


def _with_tie_breaks(records: Records, scoring: Scoring) -> Scoring:
    by_code = {code: tie_break for tie_break, code in TIE_BREAK_CODES.items()}
    codes = re.split(r"[,\s]+", _value(records, "202", "212").upper().replace("-", "/"))
    listed = tuple(by_code[code] for code in dict.fromkeys(codes) if code in by_code)
    return replace(scoring, tie_breaks=listed or scoring.tie_breaks)


def _dates(records: Records, rounds: int) -> dict[int, date]:
    """The day of each round: its own, or else that of the round before, or else the start."""
    written = {
        number: columns.strip()
        for _, text in records.get("132", [])
        for number, columns in round_columns(text)
    }
    text = written.get(1) or _value(records, "042") or _value(records, "052")
    text = text or next(iter(written.values()), "")
    return {n: _date(text := written.get(n, text), n) for n in range(1, rounds + 1) if text}


def _date(text: str, number: int) -> date:
    """The format puts the year first, and so reads 25/03/31. Dates with dots put the day first."""
    now = datetime.now(UTC)
    try:
        if re.fullmatch(r"[0-9]{2}([/-][0-9]{2}){2}", text):
            text = f"{19 if int(text[:2]) > (now.year + 1) % 100 else 20}{text}"
        order = DateOrder.DMY if "." in text else date_order([(number, text)])
        return read_date(text, order, UTC, now).date()
    except Refusal:
        raise Refusal(
            f"The date of round {number}, {quoted(text)}, must be a day that has come, written "
            "like 2025/03/31."
        ) from None
