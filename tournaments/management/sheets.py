"""What `import_results` and `import_players` share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from tournaments.exchange.text import check_size
from tournaments.management.new_leagues import LeagueCreatingCommand
from tournaments.models import Upload
from tournaments.services.leagues import league_to_be
from tournaments.services.sheets.plans import Choices, Plan
from tournaments.services.sheets.uploads import plan_of, sheet_of

LOOKALIKES_LISTED = 20


class SheetCommand(LeagueCreatingCommand):
    kind: Upload.Kind

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="CSV, TSV, XLSX or ODS.")
        parser.add_argument("--discipline", default="", help="By default, the league's first.")
        parser.add_argument(
            "--map",
            action="append",
            default=[],
            type=_field_and_column,
            metavar="FIELD=COLUMN",
            help="Read a field from the column with this header or number, or from none.",
        )
        parser.add_argument("--sheet", default="", help="Which sheet of a workbook to read.")
        parser.add_argument("--skip-bad", action="store_true", help="Leave out the bad rows.")
        parser.add_argument("--dry-run", action="store_true", help="Check, but change nothing.")

    def handle(self, *, league: str, file: Path, dry_run: bool, **options: Any) -> None:
        choices = Choices(
            columns=dict(options["map"]),
            dates=options.get("dates") or "",
            sheet=options["sheet"],
            discipline=options["discipline"],
            skip_bad=options["skip_bad"],
        )
        if file.is_file():
            check_size(file.stat().st_size)
        into = league_to_be(league)
        sheet = sheet_of(self.kind, file.read_bytes(), choices)
        plan = plan_of(self.kind, into, sheet, choices, self.progress)
        plan.check()
        warnings = _warnings(plan)
        if not dry_run:
            first = plan.first_discipline.name
            with self.league_to_fill(league, public=options["public"], discipline=first) as saved:
                plan.league = saved
                plan.carry_out(None, file.name)
        for line in warnings:
            self.stderr.write(line, str)
        would = dry_run and not plan.adds_nothing
        self.stdout.write(f"Would import {plan.describe()}." if would else plan.outcome())


def _field_and_column(text: str) -> tuple[str, str]:
    field, equals, column = text.partition("=")
    if not equals:
        raise ArgumentTypeError("write it as FIELD=COLUMN, such as side_a=Home")
    return field.strip().lower(), column


def _warnings(plan: Plan) -> list[str]:
    lookalikes = list(plan.roster.lookalikes.items())[:LOOKALIKES_LISTED]
    return [
        *plan.bad_rows.lines(),
        *plan.remarks(),
        *(
            f"{new} looks like {old}. If they are one person, merge them."
            for new, old in lookalikes
        ),
    ]
