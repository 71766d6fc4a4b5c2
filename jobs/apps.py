from importlib import import_module
from pathlib import Path

from django.apps import AppConfig, apps
from django.utils.translation import gettext_lazy as _


class JobsConfig(AppConfig):
    name = "jobs"
    verbose_name = _("Jobs")

    def ready(self) -> None:
        for app in apps.get_app_configs():
            # An app has one `tasks` module, or one in the folder of each subject.
            for file in sorted(
                [*Path(app.path).glob("tasks.py"), *Path(app.path).glob("*/tasks.py")]
            ):
                parts = file.relative_to(app.path).with_suffix("").parts
                import_module(".".join([app.name, *parts]))
        import_module("jobs.receivers")
