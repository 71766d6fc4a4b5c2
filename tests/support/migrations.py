"""Running one data migration again, on rows that a test has put back as they once were."""

from importlib import import_module

from django.db.migrations.loader import MigrationLoader


def rerun(app_label, name, function, schema_editor=None):
    """Call one of a migration's functions, with the models as they were just after it."""
    apps = MigrationLoader(None).project_state((app_label, name)).apps
    getattr(import_module(f"{app_label}.migrations.{name}"), function)(apps, schema_editor)
