"""What `import_results` and `import_players` share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from core.messages import Text
from exchange.models import Upload
from exchange.sheets.services.changed_rows import ChangedRowAction
from exchange.sheets.services.plans import ImportChoices, ImportPlan
from exchange.sheets.services.uploads import make_plan, open_sheet_for
from exchange.text import check_size
from leagues.management.new_leagues import LeagueCreatingCommand
from leagues.rules.counts import describe_counts
from leagues.services.leagues import league_to_be

LOOKALIKES_LISTED = 20


class SheetCommand(LeagueCreatingCommand):
    kind: Upload.Kind

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "file", type=Path, help="CSV, TSV, XLSX or ODS. Results may also be a PGN."
        )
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
        parser.add_argument(
            "--encoding",
            default="",
            metavar="NAME",
            help="The encoding of a text file that is not Unicode, such as cp1250.",
        )
        parser.add_argument(
            "--header-row",
            type=int,
            metavar="N",
            help="The number of the row that holds the headers, or 0 where there is none.",
        )
        parser.add_argument("--skip-bad", action="store_true", help="Leave out the bad rows.")
        parser.add_argument("--dry-run", action="store_true", help="Check, but change nothing.")

    def handle(self, *, league: str, file: Path, dry_run: bool, **options: Any) -> None:
        choices = ImportChoices(
            columns=dict(options["map"]),
            dates=options.get("dates") or "",
            sheet=options["sheet"],
            discipline=options["discipline"],
            skip_bad=options["skip_bad"],
            encoding=options["encoding"],
            header_row=options["header_row"],
            lowest_wins=options.get("lowest_wins", False),
            changed=options.get("changed") or "",
        )
        if file.is_file():
            check_size(file.stat().st_size)
        into = league_to_be(league)
        sheet = open_sheet_for(self.kind, file.read_bytes(), choices)
        plan = make_plan(self.kind, into, sheet, choices, self.progress)
        plan.check()
        if not dry_run:
            first = plan.first_discipline
            with self.league_to_fill(
                league,
                public=options["public"],
                discipline=first.name,
                lowest_wins=first.lowest_wins,
            ) as saved:
                plan.run(None, file.name, into=saved)
        for line in _warnings(plan):
            self.stderr.write(str(line), str)
        would = dry_run and not plan.adds_nothing
        self.stdout.write(
            f"Would import {describe_counts(plan.counts())}." if would else str(plan.outcome())
        )


def _field_and_column(text: str) -> tuple[str, str]:
    field, equals, column = text.partition("=")
    if not equals:
        raise ArgumentTypeError("write it as FIELD=COLUMN, such as side_a=Home")
    return field.strip().lower(), column


def _warnings(plan: ImportPlan) -> list[Text]:
    lookalikes = list(plan.names.lookalikes.items())[:LOOKALIKES_LISTED]
    encoding, question = plan.encoding_remark(), plan.question
    offer = (
        question and not question.is_required and plan.choices.changed != ChangedRowAction.CORRECT
    )
    return [
        *plan.bad_rows.lines(),
        *([f"{encoding} If that is wrong, give another with --encoding."] if encoding else []),
        *([f"{question.text} --changed correct adds them."] if question and offer else []),
        *plan.remarks(),
        *(
            f"{new} looks like {old}. If they are one person, merge them."
            for new, old in lookalikes
        ),
    ]
