from django.db import migrations

from core.migration_operations import MoveModels

MODELS = [
    "Anonymisation",
    "AuditEntry",
    "Claim",
    "Discipline",
    "Draft",
    "Import",
    "Invitation",
    "League",
    "Match",
    "Membership",
    "Participation",
    "Player",
    "StartingRating",
]
TASKS = ["build_demo", "erase_league"]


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
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("jobs", "0001_initial"),
        ("ratings", "0005_record_what_seasons_ended_with"),
        ("simulator", "0003_reword_one_sided_sweeps"),
        ("tournaments", "0008_removed_entrants_and_match_numbers"),
    ]

    operations = [
        MoveModels({f"tournaments.{name}": f"leagues.{name}" for name in MODELS}),
        migrations.RunPython(
            rename_tasks("tournaments", "leagues"), rename_tasks("leagues", "tournaments")
        ),
    ]
