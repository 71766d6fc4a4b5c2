import pytest


@pytest.fixture
def import_file(command, tmp_path):
    """`import_file(text, "--skip-bad")` runs an import command, and gives what it prints."""

    def run(content, *options, league="club", kind="results"):
        path = tmp_path / "sheet.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return command(f"import_{kind}", league, path, *options).strip()

    return run
