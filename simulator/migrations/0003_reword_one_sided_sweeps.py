"""A sweep in which no value was fair used to be listed with its least unfair value."""

from django.db import migrations


def reword(apps, schema_editor):
    runs = apps.get_model("simulator.BattleRun").objects
    for run in runs.filter(method="sweep", headline__startswith="Fairest"):
        if not any(is_fair(point["win"], point["loss"]) for point in run.answer):
            runs.filter(pk=run.pk).update(headline="No fair value found")


def is_fair(win, loss):
    return win + loss >= 0.05 and max(win, loss) / (win + loss) <= 0.75


class Migration(migrations.Migration):
    dependencies = [("simulator", "0002_separate_rosters_from_people")]

    operations = [migrations.RunPython(reword, migrations.RunPython.noop)]
