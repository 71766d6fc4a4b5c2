from django.db import migrations

from core.migration_operations import MoveModels

MODELS = [
    "ArchivePart",
    "ArchiveUpload",
    "ReplacedResult",
    "Upload",
    "UploadPart",
]
TASKS = ["clear_imports", "import_archive", "import_upload", "preview_upload"]


def rename_tasks(old, new):
    def rename(apps, schema_editor):
        jobs = apps.get_model("jobs", "Job").objects
        for name in TASKS:
            jobs.filter(task=f"{old}.{name}").update(task=f"{new}.{name}")

    return rename


class Migration(migrations.Migration):
    # Or Django would take it for an app's first tables, which `--fake-initial` may skip.
    initial = False

    dependencies = [
        ("leagues", "0001_initial"),
    ]

    operations = [
        MoveModels({f"tournaments.{name}": f"exchange.{name}" for name in MODELS}),
        migrations.RunPython(
            rename_tasks("tournaments", "exchange"), rename_tasks("exchange", "tournaments")
        ),
    ]
