from importlib import import_module

from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "exchange"
    verbose_name = "Imports and exports"

    def ready(self) -> None:
        import_module("exchange.receivers")
