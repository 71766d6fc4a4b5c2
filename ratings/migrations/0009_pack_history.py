"""Keep a packed history in place of each player's curve."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('leagues', '0007_remove_match_fixture'),
        ('ratings', '0008_code_court_reasons'),
    ]

    operations = [
        migrations.RemoveField(
            model_name='playerrating',
            name='curve',
        ),
        migrations.AddField(
            model_name='ratingsnapshot',
            name='blocks',
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name='ratingsnapshot',
            name='changes',
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name='ratingsnapshot',
            name='seasons',
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name='ratingsnapshot',
            name='starts',
            field=models.BinaryField(default=b''),
        ),
        migrations.AlterField(
            model_name='ratingsettings',
            name='forecasting',
            field=models.CharField(choices=[('elo', 'Elo'), ('trueskill', 'TrueSkill'), ('glicko2', 'Glicko-2'), ('margin', 'Margin'), ('blend', 'Blend')], default='blend', help_text='What chances, suggested matches and tournament odds go by. Blend needs no tuning.', max_length=20, verbose_name='forecast by'),
        ),
        migrations.CreateModel(
            name='HistoryBlock',
            fields=[
                ('token', models.CharField(editable=False, max_length=32, primary_key=True, serialize=False)),
                ('made_for', models.PositiveBigIntegerField(help_text='The id of the first snapshot to list it.')),
                ('matches', models.BinaryField()),
                ('sides', models.BinaryField()),
                ('appearances', models.BinaryField()),
                ('discipline', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='leagues.discipline')),
            ],
        ),
    ]
