"""However a sheet was saved, it reads like the clean one, or is refused with the cause."""

import unicodedata
from datetime import date

import pytest

from core.errors import Refusal
from exchange.sheets.reader.tables import MAX_ROWS
from tests.exchange.sheets.files import (
    CLUB,
    delimited,
    ods_parts,
    read,
    results,
    told,
    xlsx,
    xlsx_parts,
    zipped,
)
from tests.support.outside import outside_file

CLEAN = delimited(CLUB)
HEADER, *ROWS = CLUB

SAME = {
    "tabs": delimited(CLUB, "\t"),
    "bars": delimited(CLUB, "|"),
    "semicolons and decimal commas": delimited(CLUB, ";").replace(".", ","),
    "quoted decimal comma": CLEAN.replace("11.5", '"11,5"'),
    "Excel's hint": "sep=;\n" + delimited(CLUB, ";"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "UTF-16": delimited(CLUB, "\t").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "title": "Results, winter, 2026\nDate;1 March\n\n" + delimited(CLUB, ";"),
    "empty rows": CLEAN.replace("\n", "\n,,,,\n \n"),
    "index column": delimited([[number or "", *row] for number, row in enumerate(CLUB)]),
    "padding": delimited(CLUB, " , "),
    "capitals": delimited([["DATE", "Side A", "SIDE-B", "Score A", "score b"], *ROWS]),
    "columns reversed": delimited(row[::-1] for row in CLUB),
    "header repeated": delimited([*CLUB[:3], HEADER, *CLUB[3:]]),
    "newest first": delimited([HEADER, *ROWS[::-1]]),
    "one row added late": delimited([*CLUB[:3], CLUB[4], CLUB[3]]),
    "XLSX": xlsx(Results=CLUB),
    "XLSX after a cover sheet": xlsx(Empty=[], Cover=[["Our club"]], Results=[[], [], *CLUB]),
    "ODS": zipped(ods_parts(CLUB)),
}


def test_the_clean_file_reads_as_written():
    assert [told(result) for result in results(CLEAN)] == [
        "1 Zoé Müller 11, 2 João 7",
        "1 João 11, 2 Ana 9",
        "1 Ana 8, 1 Zoé Müller 8",
        "2 Søren 3, 1 Ana 11.5",
    ]


@pytest.mark.parametrize("change", SAME)
def test_an_untidy_file_reads_like_the_clean_one(change):
    assert results(SAME[change]) == results(CLEAN)


def test_columns_can_be_chosen_by_name_or_number():
    odd = delimited([["Quand", "Moi", "Toi", "Pour", "Contre"], *ROWS])
    columns = {"date": "quand", "side_a": "Moi", "side_b": "3", "score_a": "#4", "score_b": "5"}
    assert results(odd, columns=columns) == results(CLEAN)


def test_a_file_without_a_header_keeps_its_first_row():
    columns = {field: str(number) for number, field in enumerate(HEADER, start=1)}
    assert results(delimited(ROWS), columns=columns) == results(CLEAN)


def test_a_column_can_be_left_out():
    assert {result.played_at for result in results(CLEAN, columns={"date": ""})} == {None}


def test_a_sheet_can_be_chosen():
    assert len(results(xlsx(Old=CLUB, New=CLUB[:2]), sheet="new")) == 1


@pytest.mark.parametrize("content", [xlsx(Results=[[], *CLUB[:2], ["x"]]), "\n" + CLEAN[:68] + "x"])
def test_rows_are_numbered_as_in_a_spreadsheet(content):
    assert [row.number for row in read(content).bad_rows.listed] == [4]


def changed(parts, old, new):
    return zipped({name: xml.replace(old, new) for name, xml in parts.items()})


REFUSED = {
    "empty": (b"", "is empty"),
    "blank": ("\n\n,,\n", "are empty"),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
    "another kind of zip": (zipped({"a.txt": "a"}), "not an XLSX or ODS"),
    "half a workbook": (xlsx(Results=CLUB)[:500], "damaged"),
    "XLS": (b"\xd0\xcf\x11\xe0" + bytes(600), "old XLS"),
    "JSON": ('[\n {\n  "tournament": {"id": 7}}]', "Import it as a tournament"),
    "a TRF": (f"012 Open\n{'001    1      Ana':80} 1.0    1\n", "Import it as a tournament"),
    "unknown columns": ("when,who,whom\n", "No column was found for “Side A”; “Side B”"),
    "an open quote": (CLEAN.replace("9\n", '9,"note\n'), "Row 3 opens a quotation mark"),
    "three sides in a row": ("Player 1,Player 2,Player 3,Winner\n", "more than two sides"),
    "four scores in a row": ("P1,P2,P3,P4,Score 1,Score 2,Score 3\n", "more than two sides"),
    "too many rows": ("a\n" * (MAX_ROWS + 100), "at most 2,000,000 rows"),
    "too many columns": ("a," * 600, "at most 500 columns"),
    "an endless row": ("a" * 200_000, "longer than"),
    "a far-off XLSX cell": (changed(xlsx_parts(A=CLUB), '"E5"', '"ZZ100000"'), "can span"),
    "a vast ODS sheet": (
        changed(ods_parts(CLUB), '"1024"', '"90" office:value-type="float" office:value="1"'),
        "can span",
    ),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(fault):
    content, cause = REFUSED[fault]
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_a_workbook_that_unpacks_too_far_is_refused():
    with pytest.raises(Refusal, match="200 MB when it is unpacked"):
        read(zipped({"content.xml": bytes(201 << 20)}))


@pytest.mark.parametrize(
    ("columns", "cause"),
    [({"colour": "x"}, "“colour” is not a field"), ({"date": "Day"}, "No column is called “Day”")],
)
def test_a_wrong_choice_of_column_is_refused(columns, cause):
    with pytest.raises(Refusal, match=cause):
        read(CLEAN, columns)


def test_a_workbook_score_that_became_a_date_is_named():
    sheet = xlsx(A=[["Home", "Away", "Score"], ["Ana", "Ben", date(2026, 11, 7)]])
    assert "turned it into a date" in read(sheet).bad_rows.lines()[0]


def test_bad_rows_past_a_thousand_are_counted():
    bad_rows = read("winner,loser\n" + "Ana,Ana\n" * 1200).bad_rows
    assert (bad_rows.count, bad_rows.lines()[-1]) == (1200, "And 200 more.")


def test_nfl_games_need_no_options():
    games = results(outside_file("data/nfl.csv").read_bytes())
    assert len(games) == 16_810
    assert (told(games[0]), games[0].first_side_at_home) == ("1 RII 48, 2 STP 0", True)
    assert not games[-1].first_side_at_home


def test_every_grand_prix_is_read_and_repeated_drivers_are_bad_rows():
    races = read(outside_file("data/f1.csv").read_bytes())
    assert len(races.matches) == 1160
    assert all("in this match twice" in row.cause for row in races.bad_rows.listed)
    first_rows = [match.row for match in races.matches]
    spoilt = {max(r for r in first_rows if r <= bad.number) for bad in races.bad_rows.listed}
    assert len(spoilt) == 42
