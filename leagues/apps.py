from importlib import import_module

from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"
    verbose_name = "Leagues and results"

    def ready(self) -> None:
        import_module("leagues.receivers")
