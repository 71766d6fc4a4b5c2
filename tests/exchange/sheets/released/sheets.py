"""Sheets that release 1.0.0 imported. `make.py` stores what it made of them in `stored.json`."""

from datetime import date
from typing import NamedTuple

from tests.exchange.sheets.files import xlsx_parts, zipped


class Case(NamedTuple):
    # Imported in turn. The last is imported again.
    files: list[str | bytes]
    # "same", "fuller" where it now has games or rounds, or "differs".
    reading: str
    options: tuple[str, ...] = ()
    # Given only now, since the release had no such option.
    encoding: str = ""

    @property
    def arguments(self):
        return self.files[-1], *self.options, f"--encoding={self.encoding}"


def _xlsx(rows, old, new):
    return zipped({name: xml.replace(old, new) for name, xml in xlsx_parts(A=rows).items()})


def _merged(rows, *ranges):
    listed = "".join(f'<mergeCell ref="{cells}"/>' for cells in ranges)
    return _xlsx(rows, "</sheetData>", f"</sheetData><mergeCells>{listed}</mergeCells>")


def _dated(header, *rows):
    return f"date,{header}\n" + "".join(f"2025-03-0{n},{row}\n" for n, row in enumerate(rows, 1))


def _undated(header, *rows):
    return "\n".join([header, *rows])


_WINS = ["Ana,Ben", "Ana,Ben", "Cy,Di", "Ben,Ana", "Ana,Ben"]
_SETS = ["Ana,Ben,6-3 4-6 (10-7)", "Cy,Di,6-1 6-2", "Ana,Cy,3-6 6-4 (4-10)"]
_RETIRED = ["Ana,Ben,6-4 1-0 ret.", "Cy,Di,4-0 ret.", "Eli,Fay,6-1 6-1"]
_REFUSED = ["Ana,Ben,6-3 6-7(5) (10-7)", "Cy,Di,6-1 6-2", "Gus,Hal,3-3 abd", "Eli,Fay,6-0 6-0"]
_ACCENT = ["Åsa,Ben,11,7", "Harry,Emma,11,0", "Chris,Åsa,11,1", "Ana,Grace,11,2", "Åsa,Ben,11,8"]
_OWN_HEADERS = [f"Ana,Ben,11,{n + 4},{'Tournament' if n == 4 else ''}" for n in range(1, 7)]
_OWN_MAP = ("side_a=2", "side_b=3", "score_a=4", "score_b=5", "date=1")
_POINTS = "Player 1,Player 2,Score 1,Score 2"
_DAY = date(2025, 3, 2)
_TEAMS = [("Red", "Ana", 1), ("", "Ben", 1), ("Blue", "Cy", 2), ("", "Di", 2)]

CASES = {
    "dated": Case([_dated("winner,loser", *_WINS)], "same"),
    "undated": Case([_undated("winner,loser", *_WINS)], "same"),
    "undated and growing": Case([_undated("winner,loser", *_WINS[:n]) for n in (2, 3, 5)], "same"),
    "races": Case(["race,driver,position\n1,Ana,1\n1,Ben,DNF\n1,Cy,2\n2,Cy,1\n2,Ana,2\n"], "same"),
    "sets": Case([_dated("winner,loser,score", "Ana,Ben,6-3 7-6(4)", "Cy,Di,w/o")], "fuller"),
    "rounds": Case([_dated("round,winner,loser", "SF,Ana,Ben", "F,Ana,Cy")], "fuller"),
    "match tie-breaks": Case([_dated("side_a,side_b,score", *_SETS)], "differs"),
    "undated match tie-breaks": Case([_undated("side_a,side_b,score", *_SETS)], "differs"),
    "retirements": Case([_dated("winner,loser,score", *_RETIRED)], "differs"),
    "undated retirements": Case([_undated("winner,loser,score", *_RETIRED[:2])], "differs"),
    "a rated walkover": Case(
        [_dated("Winner,Loser,Wsets,Lsets,Comment", "Ana,Ben,2,0,Completed", "Cy,Di,,,Walkover")],
        "differs",
    ),
    "undated with refused rows": Case(
        [_undated("winner,loser,score", *_REFUSED)], "differs", ("--skip-bad",)
    ),
    "rows lost above a header": Case(
        ["Day,Challenger,Defender,Ch,Df,Notes\n" + _dated("", *_OWN_HEADERS).partition("\n")[2]],
        "same",
        tuple(f"--map={pair}" for pair in _OWN_MAP),
    ),
    "undated rows lost above a header": Case(
        [_undated("Challenger,Defender,Ch,Df,Notes", *_OWN_HEADERS)],
        "differs",
        ("--map=side_a=1", "--map=side_b=2", "--map=score_a=3", "--map=score_b=4"),
    ),
    "the visitor first": Case([_dated("Visitor,PTS,Home,PTS", "Ana,88,Ben,91")], "differs"),
    "offsets": Case(["Timestamp,Winner,Loser\n2025/07/13 7:30:00 PM GMT-7,Ana,Ben\n"], "differs"),
    "dotted times": Case(
        ["Date,Winner,Loser\n13.07.2025 19.30,Ana,Ben\n13.07.2025 19.45,Ana,Ben\n"], "differs"
    ),
    "a dash before the time": Case(["Date,Winner,Loser\n13.07.2025 - 19:30,Ana,Ben\n"], "same"),
    "1904": Case(
        [
            _xlsx(
                [["date", "winner", "loser"], [(_DAY - date(1904, 1, 1)).days, "Ana", "Ben"]],
                "<sheets>",
                '<workbookPr date1904="1"/><sheets>',
            )
        ],
        "differs",
    ),
    "merged teams": Case(
        [
            _merged(
                [["date", "match", "team", "player", "place"], *([_DAY, 1, *t] for t in _TEAMS)],
                *("C2:C3", "C4:C5"),
            )
        ],
        "differs",
    ),
    "undated merged teams": Case(
        [
            _merged(
                [["match", "team", "player", "place"], *([1, *team] for team in _TEAMS)],
                *("B2:B3", "B4:B5"),
            )
        ],
        "differs",
    ),
    **{
        f"merged {field}": Case(
            [
                _merged(
                    [
                        ["date", field, "winner", "loser"],
                        [_DAY, value, "Ana", "Ben"],
                        [_DAY, "", "Cy", "Di"],
                    ],
                    "B2:B3",
                )
            ],
            "differs",
        )
        for field, value in (("discipline", "Darts"), ("rated", "no"))
    },
    "one accent": Case([_dated(_POINTS, *_ACCENT).encode("cp1252")], "differs", (), "cp1252"),
    "undated with one accent": Case([_undated(_POINTS, *_ACCENT).encode("cp1252")], "differs"),
}
