"""A workbook is read as its spreadsheet shows it, and a small file cannot ask for gigabytes."""

from datetime import date

import pytest

from core.errors import Refusal
from exchange.sheets.reader.files import workbooks
from exchange.sheets.reader.files.workbooks import workbook_tables
from tests.exchange.sheets.files import CLUB, ods_parts, read, results, told, xlsx_parts, zipped

TEAMS = [
    ["match", "side", "player", "place", "discipline", "rated"],
    [1, "Red", "Ana", 1, "Doubles", "no"],
    [1, "", "Ben", 1, "", ""],
    [1, "Blue", "Cy", 2, "", ""],
    [1, "", "Di", 2, "", ""],
]
DOUBLES = [["winner", "winner 2", "loser", "loser 2"], ["Ana", "ERROR", "Cy", "Di"]]
ODS_TEXT = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'


def edited(parts, *changes):
    for old, new in changes:
        assert any(old in xml for xml in parts.values())
        parts = {name: xml.replace(old, new) for name, xml in parts.items()}
    return zipped(parts)


def merged_xlsx(rows, *ranges):
    listed = "".join(f'<mergeCell ref="{cells}"/>' for cells in ranges)
    merges = f"</sheetData><mergeCells>{listed}</mergeCells>"
    return edited(xlsx_parts(A=rows), ("</sheetData>", merges))


def merged_ods(rows, **heights):
    def spanning(text, height):
        cell = ODS_TEXT.format(text)
        return cell, cell.replace(" ", f' table:number-rows-spanned="{height}" ', 1)

    covered = ODS_TEXT.format(""), "<table:covered-table-cell/>"
    return edited(ods_parts(rows), covered, *(spanning(*span) for span in heights.items()))


def cells(workbook):
    return list(next(workbook_tables(workbook)).rows())


@pytest.mark.parametrize(
    "workbook",
    [
        merged_xlsx(TEAMS, "B2:B3", "B4:B5", "E2:E5", "F2:F900"),
        merged_ods(TEAMS, Red=2, Blue=2, Doubles=4, no=4),
    ],
    ids=["XLSX", "ODS"],
)
def test_a_merged_value_fills_its_range(workbook):
    [match] = read(workbook).matches
    assert told(match.result) == "1 Ana+Ben, 2 Cy+Di"
    assert (match.discipline, match.result.rated) == ("Doubles", False)


def test_a_merged_value_fills_its_range_in_a_table_that_is_not_in_the_corner():
    rows = [[], ["GAP", "Score", "", "x"], ["GAP", "a", "b", "c"]]
    gaps = [(f'<c r="A{n}" t="inlineStr"><is><t>GAP</t></is></c>', "") for n in (2, 3)]
    merge = "</sheetData>", '</sheetData><mergeCells><mergeCell ref="B2:C2"/></mergeCells>'
    assert cells(edited(xlsx_parts(A=rows), merge, *gaps))[1] == ["Score", "Score", "x"]


def test_a_match_that_is_two_rows_high_is_one_match():
    rows = [["winner", "loser"], ["Ana", "Ben"], [], ["Cy", "Di"]]
    assert len(results(merged_xlsx(rows, "A2:A3", "B2:B3"))) == 2


def test_a_merged_title_stays_one_cell():
    assert cells(merged_xlsx([["Winter"], *CLUB], "A1:E1"))[0] == ["Winter", "", "", "", ""]


@pytest.mark.parametrize("error", ["#N/A", "#DIV/0!"])
@pytest.mark.parametrize("kind", ["XLSX", "ODS"])
def test_an_error_cell_is_a_bad_row(kind, error):
    if kind == "XLSX":
        change = 't="inlineStr"><is><t>ERROR</t></is>', f't="e"><f>NA()</f><v>{error}</v>'
        workbook = edited(xlsx_parts(A=DOUBLES), change)
    else:
        marked = f' office:string-value="" calcext:value-type="error"><text:p>{error}'
        workbook = edited(ods_parts(DOUBLES), ("><text:p>ERROR", marked))
    found = read(workbook)
    assert found.matches == []
    assert f"Row 2: “{error}” is a spreadsheet's error" in found.bad_rows.lines()[0]


FROM_1904 = {
    "XLSX": (xlsx_parts, "<sheets>", '<workbookPr date1904="1"/><sheets>'),
    "ODS": (
        lambda **sheets: ods_parts(sheets["A"]),
        "<office:spreadsheet>",
        "<office:spreadsheet><table:calculation-settings>"
        '<table:null-date table:date-value="1904-01-01"/></table:calculation-settings>',
    ),
}


@pytest.mark.parametrize("kind", FROM_1904)
def test_a_bare_serial_date_counts_from_the_workbooks_epoch(kind):
    parts, *change = FROM_1904[kind]
    days = (date(2026, 7, 13) - date(1904, 1, 1)).days
    rows = [["date", "winner", "loser"], [days, "Ana", "Ben"]]
    [result] = results(edited(parts(A=rows), change))
    assert result.played_at.date() == date(2026, 7, 13)


def shared_note(rows, cell):
    parts = xlsx_parts(A=[])
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'n' * 32_700}</t></si></sst>"
    grid = "".join(f"<row>{cell.format(number)}</row>" for number in range(1, rows + 1))
    return edited(parts, ("<sheetData>", f"<sheetData>{grid}"))


def repeated_row(cell):
    row = f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>'
    return edited(ods_parts([]), ('"Results">', f'"Results">{row}'))


def stray_cells(sheets):
    return edited(xlsx_parts(**{f"S{n}": CLUB for n in range(sheets)}), ('"E5"', '"J1000000"'))


VAST = {
    "a note in every row": (lambda: shared_note(7000, '<c r="A{}" t="s"><v>0</v></c>'), "of text"),
    "cells without positions": (lambda: shared_note(7000, '<c t="s"><v>0</v></c>'), "of text"),
    "a repeated row": (lambda: repeated_row(ODS_TEXT.format("n" * 32_700)), "of text"),
    "repeated spaces": (lambda: repeated_row(ODS_TEXT.format('<text:s text:c="999"/>')), "of text"),
    "a repeated formula": (
        lambda: repeated_row(f'<table:table-cell table:formula="{"1+" * 500}1"/>'),
        "of text",
    ),
    "a stray cell on each sheet": (lambda: stray_cells(50), "cells together"),
    "too many sheets": (lambda: zipped(xlsx_parts(**{f"S{n}": [] for n in range(1001)})), "sheets"),
}


@pytest.mark.parametrize("kind", VAST)
def test_a_small_file_of_a_vast_workbook_is_refused_before_it_is_loaded(kind, monkeypatch):
    make, cause = VAST[kind]
    monkeypatch.delattr(workbooks, "CalamineWorkbook")
    with pytest.raises(Refusal, match=cause):
        read(make())


def test_a_shared_note_within_the_limit_is_read():
    assert cells(shared_note(3, '<c t="s"><v>0</v></c>')) == [["n" * 32_700]] * 3


def with_formulas(kind, rows, *, is_calculated=False):
    """Each cell that says ERROR becomes a formula. If it is calculated, it gives empty text."""
    if kind == "ODS":
        shown = "<text:p/>" * is_calculated
        formula = f'<table:table-cell table:formula="of:=Z1">{shown}</table:table-cell>'
        return edited(ods_parts(rows), (ODS_TEXT.format("ERROR"), formula))
    formula = 't="str"' * is_calculated + "><f>Z1</f>" + "<v/>" * (is_calculated or kind == "XLSX")
    return edited(xlsx_parts(A=rows), ('t="inlineStr"><is><t>ERROR</t></is>', formula))


@pytest.mark.parametrize("kind", ["XLSX", "XLSX without <v>", "ODS"])
def test_a_formula_without_its_value_is_a_bad_row(kind):
    found = read(with_formulas(kind, [*DOUBLES, ["Ana", "Ben", "Cy", "Di"], ["ERROR"] * 4]))
    assert [match.row for match in found.matches] == [3]
    assert [row.number for row in found.bad_rows.listed] == [2, 4]


@pytest.mark.parametrize("kind", ["XLSX", "ODS"])
def test_a_formula_that_gives_empty_text_is_empty(kind):
    workbook = with_formulas(kind, [*DOUBLES, ["ERROR"] * 4], is_calculated=True)
    assert [told(result) for result in results(workbook)] == ["1 Ana, 2 Cy+Di"]


def test_a_spare_column_of_formulas_without_values_is_named_and_not_read(import_file):
    rows = [["home", "away", "score", "winner", "event"], ["Ana", "Ben", "3-1", "ERROR", "ERROR"]]
    assert import_file(with_formulas("XLSX", rows)).startswith("Imported 1 match")
    assert "formulas were saved without their values" in import_file.notes
    assert "“winner” is not read" in import_file.notes
