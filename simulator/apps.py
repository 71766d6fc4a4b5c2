from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SimulatorConfig(AppConfig):
    name = "simulator"
    verbose_name = _("Battles and forecasts")

    def ready(self) -> None:
        import_module("simulator.receivers")
