"""PostgreSQL would compress each curve, which doubles the time to write it and saves a quarter."""

from django.db import migrations


def store_curves(storage):
    def alter(apps, schema_editor):
        if schema_editor.connection.vendor == "postgresql":
            schema_editor.execute(
                f"ALTER TABLE ratings_playerrecord ALTER curve SET STORAGE {storage}"
            )

    return alter


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]

    operations = [migrations.RunPython(store_curves("EXTERNAL"), store_curves("EXTENDED"))]
