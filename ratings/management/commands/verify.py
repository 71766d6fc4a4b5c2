from argparse import ArgumentParser
from typing import Any

from core.errors import Refusal
from jobs.commands import StandaloneCommand
from leagues.models import Discipline
from leagues.services.editing import edit_league
from leagues.services.leagues import find_discipline, find_league
from ratings.snapshots.services.updating import finish_replay
from ratings.snapshots.services.verification import differences

DIFFERENCES_LISTED = 10


class Command(StandaloneCommand):
    help = "Check that stored ratings equal a fresh replay, in one league or in all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", nargs="?")
        parser.add_argument("--discipline")
        parser.add_argument("--repair", action="store_true", help="Replay whatever differs.")

    def handle(self, *, league: str | None, discipline: str | None, repair: bool, **_: Any) -> None:
        disciplines = Discipline.objects.select_related("league")
        if league:
            found = find_league(league)
            disciplines = disciplines.filter(league=found)
            if discipline:
                disciplines = disciplines.filter(pk=find_discipline(found, discipline).pk)
        faults = [fault for each in disciplines for fault in self.faults_in(each, repair)]
        if faults:
            raise Refusal(
                "Stored ratings differ from a replay. --repair mends them.", details=faults
            )

    def faults_in(self, discipline: Discipline, repair: bool) -> list[str]:
        name = f"{discipline.league.slug}/{discipline.slug}"
        finish_replay(discipline)
        found = differences(discipline)
        if found and repair:
            with edit_league(discipline.league) as edit:
                edit.touch_history(discipline)
            self.stdout.write(f"{name}: replayed")
            return self.faults_in(discipline, repair=False)
        if not found:
            self.stdout.write(f"{name}: stored ratings equal a fresh replay")
        return [f"{name}: {line}" for line in found[:DIFFERENCES_LISTED]]
