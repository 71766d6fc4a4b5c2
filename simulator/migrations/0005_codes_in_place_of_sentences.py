"""A run's headline becomes the figures that it told, and cached forecasts are dropped.

The forecasts held the titles of rounds and formats in English. Each is made again when it is
next asked for.
"""

from django.db import migrations, models


def summarise_runs(apps, schema_editor):
    runs = apps.get_model("simulator.BattleRun").objects
    for pk in list(runs.filter(answer__isnull=False).values_list("pk", flat=True)):
        method, answer = runs.values_list("method", "answer").get(pk=pk)
        runs.filter(pk=pk).update(summary=summary_of(method, answer))


def summary_of(method, answer):
    if method == "search":
        return {"wins": answer["futures"]["wins"], "total": sum(answer["futures"].values())}
    if method == "exact":
        return {"win_chance": answer["win_chance"]["random"]}
    if method == "sample":
        endings = answer["sample"]["endings"]
        return {"wins": sum(turn[0] for turn in endings), "total": sum(map(sum, endings))}
    contests = [point for point in answer if point["win"] + point["loss"] >= 0.05]
    fair = [point for point in contests if leaders_share(point) <= 0.75]
    return {"fairest": min(fair, key=leaders_share)["value"] if fair else None}


def leaders_share(point):
    return max(point["win"], point["loss"]) / (point["win"] + point["loss"])


def drop_forecasts(apps, schema_editor):
    apps.get_model("simulator.CachedForecast").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("simulator", "0004_rename_answer")]

    operations = [
        migrations.AddField("battlerun", "summary", models.JSONField(editable=False, null=True)),
        # First, since PostgreSQL alters no table whose rows this transaction has updated.
        migrations.RemoveField("battlerun", "headline"),
        migrations.RunPython(summarise_runs),
        migrations.RunPython(drop_forecasts),
    ]
