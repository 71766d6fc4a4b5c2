from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('leagues', '0007_remove_match_fixture'),
    ]

    operations = [
        migrations.AddField(
            model_name='league',
            name='part_versions',
            field=models.JSONField(default=dict, editable=False),
        ),
    ]
