import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0008_part_versions")]

    operations = [
        migrations.CreateModel(
            name="Court",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                ("opens_at", models.TimeField(blank=True, null=True, verbose_name="opens at")),
                ("closes_at", models.TimeField(blank=True, null=True, verbose_name="closes at")),
                ("is_closed", models.BooleanField(default=False, help_text="Nothing is planned on it or called to it until you open it again.", verbose_name="closed")),
                ("league", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="courts", to="leagues.league", verbose_name="league")),
            ],
            options={"verbose_name": "court", "verbose_name_plural": "courts", "ordering": ["pk"]},
        ),
    ]
