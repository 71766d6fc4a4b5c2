"""Have a worker replay the ratings in which Glicko-2's volatility went past its new ceiling."""

import numpy as np
from django.db import migrations

# The volatility, squared, in an entry of a stored curve.
ENTRY = np.dtype({"names": ["drift"], "formats": ["<f4"], "offsets": [94], "itemsize": 130})


def mark_stale(apps, schema_editor):
    editions = apps.get_model("ratings.Edition").objects
    for edition in editions.filter(stage="current", is_stale=False):
        ceiling = (2 * edition.parameters["glicko2"]["volatility"]) ** 2
        curves = edition.records.values_list("curve", flat=True).iterator(100)
        if any(np.frombuffer(curve, ENTRY)["drift"].max() > ceiling for curve in curves):
            editions.filter(pk=edition.pk).update(is_stale=True)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0005_record_what_seasons_ended_with")]

    operations = [migrations.RunPython(mark_stale, migrations.RunPython.noop)]
