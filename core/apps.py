from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class CoreConfig(AppConfig):
    name = "core"
    default = True

    def ready(self) -> None:
        import_module("core.idempotency")


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "core.admin_site.AdminSite"
