"""Make `stored.json`: the rows and fingerprints that release 1.0.0 stores for each of `CASES`.

It runs on the code of 4728f8e alone. From a checkout of that commit:

    .venv/bin/python ../tiltyard/tests/exchange/sheets/released/make.py
"""

import json
import os
import runpy
import sys
import tempfile
from io import StringIO
from pathlib import Path

import django
from django.apps import apps
from django.core.management import call_command

HERE, SCRATCH = Path(__file__).resolve().parent, Path(tempfile.mkdtemp())
TABLES = {
    "Discipline": "league",
    "Import": "league",
    "Player": "league",
    "Match": "discipline__league",
    "Participation": "player__league",
}


def stored_rows(slug):
    managers = {name: apps.get_model("tournaments", name)._base_manager for name in TABLES}
    return {
        name: list(managers[name].filter(**{f"{path}__slug": slug}).order_by("pk").values())
        for name, path in TABLES.items()
    }


def main():
    os.environ |= {"TILTYARD_DATA": str(SCRATCH), "DJANGO_SETTINGS_MODULE": "config.settings"}
    sys.path[0] = str(Path.cwd())
    django.setup()
    call_command("migrate", verbosity=0)
    lines = []
    for number, (name, case) in enumerate(runpy.run_path(HERE / "sheets.py")["CASES"].items()):
        slug, path = f"league-{number}", SCRATCH / "sheet"
        for content in case.files:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            quiet = {"stdout": StringIO(), "stderr": StringIO()}
            call_command("import_results", slug, str(path), *case.options, **quiet)
        rows = json.dumps(stored_rows(slug), default=str, separators=(",", ":"))
        lines.append(f"{json.dumps(name)}:{rows}")
    (HERE / "stored.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
