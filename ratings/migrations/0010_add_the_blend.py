"""Make room for the blend in stored ratings, and forecast by it in place of untuned TrueSkill.

The ratings stay as they are until a worker has replayed them, which also packs their history.
"""

from django.db import migrations, models

BLEND_BYTES = 27 * 8
ROWS_AT_ONCE = 2000


def make_room_for_the_blend(apps, schema_editor):
    ratings = apps.get_model("ratings.PlayerRating").objects.order_by("pk")
    update = "UPDATE ratings_playerrecord SET {} = %s WHERE id = %s".format(
        schema_editor.quote_name("row")
    )
    last = 0
    while some := list(ratings.filter(pk__gt=last).values_list("pk", "row")[:ROWS_AT_ONCE]):
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(update, [(bytes(row) + bytes(BLEND_BYTES), pk) for pk, row in some])
        last = some[-1][0]
    apps.get_model("ratings.RatingSnapshot").objects.update(is_stale=True)


def drop_ratings(apps, schema_editor):
    """Going back, leave the ratings to be replayed, since they have no curves."""
    apps.get_model("ratings.PlayerRating").objects.all().delete()
    apps.get_model("ratings.RatingSnapshot").objects.update(is_stale=True)


def forecast_by_trueskill(apps, schema_editor):
    by_blend = apps.get_model("ratings.RatingSettings").objects.filter(forecasting="blend")
    by_blend.update(forecasting="trueskill")


def forecast_by_the_blend(apps, schema_editor):
    for settings in apps.get_model("ratings.RatingSettings").objects.filter(forecasting="trueskill"):
        if not settings.parameters.get("trueskill", {}).keys() - {"draw_probability"}:
            settings.forecasting = "blend"
            settings.save(update_fields=["forecasting"])


class Migration(migrations.Migration):
    dependencies = [("ratings", "0009_pack_history")]

    operations = [
        migrations.RunPython(make_room_for_the_blend, drop_ratings),
        migrations.RunPython(forecast_by_the_blend, forecast_by_trueskill),
    ]
