from importlib import import_module

from django.apps import AppConfig


class SimulatorConfig(AppConfig):
    name = "simulator"
    verbose_name = "Battles and forecasts"

    def ready(self) -> None:
        import_module("simulator.receivers")
