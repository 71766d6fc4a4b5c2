from importlib import import_module

from django.apps import AppConfig


class SimulatorConfig(AppConfig):
    name = "simulator"
    verbose_name = "Battles and forecasts"

    def ready(self) -> None:
        from simulator import archive
        from simulator.demo import hold_simulated_tournament
        from tournaments import extensions
        from tournaments.services.archives.sections import SECTIONS

        import_module("simulator.receivers")
        extensions.demo_builders.append(hold_simulated_tournament)
        SECTIONS.extend(archive.SECTIONS)
