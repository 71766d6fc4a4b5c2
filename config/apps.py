from importlib import import_module

from django.apps import AppConfig


class ConfigConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import_module("config.backups.automatic")
        import_module("config.celery")
        import_module("config.receivers")
        import_module("core.lookups")
