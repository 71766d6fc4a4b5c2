import django.core.management.utils
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Site',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sign_up', models.CharField(choices=[('invited', 'Only people with an invitation to a league'), ('anyone', 'Anyone'), ('nobody', 'Nobody')], default='invited', max_length=10, verbose_name='who may sign up')),
                ('founders', models.CharField(choices=[('owner', 'Only the owner, and accounts given the “Can add league” permission'), ('anyone', 'Anyone with an account')], default='anyone', max_length=10, verbose_name='who may create leagues')),
                ('offer_trueskill', models.BooleanField(default=True, help_text="TrueSkill is Microsoft's trademark, allowed in non-commercial projects only.", verbose_name='offer TrueSkill')),
                ('secret_key', models.CharField(default=django.core.management.utils.get_random_secret_key, editable=False, max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name='Token',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='What will use it, such as “Scoreboard”.', max_length=100)),
                ('digest', models.CharField(editable=False, max_length=64, unique=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tokens', to=settings.AUTH_USER_MODEL)),
            ],
        ),
    ]
