"""A league's scenarios in its archive."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from simulator.battle.scenario import parse_scenario
from tournaments.services.archives.sections import Contents, Section, Step


@dataclass(frozen=True)
class ScenarioRecord:
    document: dict[str, Any]


def export_scenarios(contents: Contents) -> Iterator[ScenarioRecord]:
    for saved in contents.league.scenarios.reverse():
        yield ScenarioRecord(saved.scenario.document())


def restore_scenario(record: ScenarioRecord, contents: Contents, step: Step) -> None:
    scenario = parse_scenario(record.document)
    with step():
        contents.league.scenarios.create(document=scenario.document())


SECTIONS = [Section("scenarios", ScenarioRecord, export_scenarios, restore_scenario)]
