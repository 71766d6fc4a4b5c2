"""A court's reason was an English sentence, and becomes two codes. One that fits none stays."""

from itertools import product

from django.db import migrations, models

CLOSENESS = {
    "even": "Even match",
    "close": "Close match",
    "favourite": "A clear favourite",
    "one_sided": "One-sided",
    "unsure": "Too early to call",
}
NOVELTY = {
    "first_meeting": "first meeting tonight",
    "new_partners": "fresh partners",
    "one_new_pair": "one fresh partnership",
    "some_new_opponents": "some fresh opponents",
    "rematch": "a rematch",
}
SENTENCES = {
    (closeness, novelty): f"{CLOSENESS[closeness]}, {NOVELTY[novelty]}"
    for closeness, novelty in product(CLOSENESS, NOVELTY)
}


def to_codes(apps, schema_editor):
    courts = apps.get_model("ratings.Court").objects
    for (closeness, novelty), sentence in SENTENCES.items():
        courts.filter(reason=sentence).update(closeness=closeness, novelty=novelty, reason="")


def to_sentences(apps, schema_editor):
    courts = apps.get_model("ratings.Court").objects
    for (closeness, novelty), sentence in SENTENCES.items():
        courts.filter(closeness=closeness, novelty=novelty).update(reason=sentence)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0007_label_fields_and_rename_snapshot")]

    operations = [
        migrations.AddField(
            model_name="court",
            name="closeness",
            field=models.CharField(
                blank=True,
                choices=[
                    ("even", "Even match"),
                    ("close", "Close match"),
                    ("favourite", "A clear favourite"),
                    ("one_sided", "One-sided"),
                    ("unsure", "Too early to call"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="court",
            name="novelty",
            field=models.CharField(
                blank=True,
                choices=[
                    ("first_meeting", "first meeting tonight"),
                    ("new_partners", "fresh partners"),
                    ("one_new_pair", "one fresh partnership"),
                    ("some_new_opponents", "some fresh opponents"),
                    ("rematch", "a rematch"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="court",
            name="reason",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.RunPython(to_codes, to_sentences),
    ]
