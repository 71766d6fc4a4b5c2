from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture
def import_file(db, tmp_path):
    """`import_file(text, "--skip-bad")` runs an import command, and gives what it prints.

    `import_file.notes` then holds what it wrote to standard error.
    """

    def run(content, *options, league="club", kind="results"):
        path = tmp_path / "sheet.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        output, notes = StringIO(), StringIO()
        call_command(f"import_{kind}", league, str(path), *options, stdout=output, stderr=notes)
        run.notes = notes.getvalue()
        return output.getvalue().strip()

    return run
