"""CSV for Excel."""

import csv
import io

import pytest

from core.csv_files import csv_chunks, without_guard


def test_a_file_has_a_byte_order_mark_and_plain_numbers():
    written = b"".join(csv_chunks(["name", "a", "b", "c"], [["Zoé, Jr", -3.0, 0.1, None]]))
    assert written == '\ufeffname,a,b,c\r\n"Zoé, Jr",-3,0.1,\r\n'.encode()


@pytest.mark.parametrize(
    "name", ["=1+1", "+Ana", "-2", "@SUM(A1)", "\t=1", "'=1", "a;=1", "'t Hart"]
)
def test_a_name_is_never_a_formula_and_reads_back(name):
    text = b"".join(csv_chunks(["name"], [[name]])).decode("utf-8-sig")
    _, [cell] = csv.reader(io.StringIO(text, newline=""))
    assert not any(part.startswith(tuple("=+-@\t")) for part in cell.split(";"))
    assert without_guard(cell) == name
