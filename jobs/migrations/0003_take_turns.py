from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('jobs', '0002_messages'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='job',
            name='gives_way',
            field=models.BooleanField(default=False, help_text='It waits for any job that does not.', verbose_name='gives way'),
        ),
        migrations.AddField(
            model_name='job',
            name='party',
            field=models.PositiveBigIntegerField(default=0, help_text='Whom it is for, such as a league. Parties take turns.', verbose_name='party'),
        ),
        migrations.AddIndex(
            model_name='job',
            index=models.Index(fields=['party', 'heartbeat_at'], name='jobs_job_party_9e278b_idx'),
        ),
    ]
