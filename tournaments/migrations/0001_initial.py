import django.db.models.deletion
import django.utils.timezone
import tournaments.models.leagues
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('jobs', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Discipline',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('slug', models.SlugField(allow_unicode=True)),
                ('lowest_wins', models.BooleanField(default=False, help_text='As in golf, or a race against the clock.', verbose_name='the lowest score wins')),
                ('is_simulated', models.BooleanField(default=False, editable=False)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='League',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('slug', models.SlugField(help_text='The league lives at /l/address/.', unique=True, verbose_name='address')),
                ('description', models.TextField(blank=True, max_length=1000)),
                ('is_public', models.BooleanField(default=True, help_text='Anyone can look. Otherwise only members can.', verbose_name='public')),
                ('time_zone', models.CharField(choices=tournaments.models.leagues.time_zone_choices, default='UTC', max_length=64)),
                ('is_demo', models.BooleanField(default=False, editable=False)),
                ('version', models.CharField(db_index=True, default=tournaments.models.leagues.random_token, editable=False, max_length=32)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.PositiveSmallIntegerField(choices=[(1, 'Player'), (2, 'Scorer'), (3, 'Organiser')], default=1)),
                ('token', models.CharField(default=tournaments.models.leagues.random_token, editable=False, max_length=32, unique=True)),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='tournaments.league')),
            ],
        ),
        migrations.CreateModel(
            name='Import',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file_name', models.CharField(blank=True, max_length=200)),
                ('summary', models.CharField(blank=True, max_length=200)),
                ('is_published', models.BooleanField(default=False)),
                ('is_discarded', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('heartbeat_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('starting_ratings', models.JSONField(blank=True, default=list)),
                ('added_disciplines', models.ManyToManyField(blank=True, related_name='+', to='tournaments.discipline')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='imports', to='tournaments.league')),
            ],
        ),
        migrations.AddField(
            model_name='discipline',
            name='league',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='disciplines', to='tournaments.league'),
        ),
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('played_at', models.DateTimeField()),
                ('first_side_at_home', models.BooleanField(default=False)),
                ('is_rated', models.BooleanField(default=True, verbose_name='rated')),
                ('is_void', models.BooleanField(default=False, verbose_name='void')),
                ('event', models.CharField(blank=True, max_length=200)),
                ('weight', models.FloatField(default=1.0, help_text='How much its tournament counts in ratings.')),
                ('fingerprint', models.BigIntegerField(blank=True, editable=False, null=True)),
                ('batch', models.ForeignKey(blank=True, editable=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='matches', to='tournaments.import')),
                ('discipline', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='matches', to='tournaments.discipline')),
            ],
            options={
                'verbose_name_plural': 'matches',
            },
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.PositiveSmallIntegerField(choices=[(1, 'Player'), (2, 'Scorer'), (3, 'Organiser')])),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='tournaments.league')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Player',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('key', models.TextField(editable=False)),
                ('likeness', models.TextField(editable=False)),
                ('is_retired', models.BooleanField(default=False, verbose_name='retired')),
                ('batch', models.ForeignKey(blank=True, editable=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='players', to='tournaments.import')),
                ('league', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='players', to='tournaments.league')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='players', to=settings.AUTH_USER_MODEL, verbose_name='account')),
            ],
        ),
        migrations.CreateModel(
            name='Participation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.PositiveSmallIntegerField()),
                ('place', models.PositiveSmallIntegerField()),
                ('score', models.FloatField(blank=True, null=True)),
                ('weight', models.FloatField(default=1.0, help_text='The share of the match played, 0 to 1.')),
                ('match', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='participations', to='tournaments.match')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='participations', to='tournaments.player')),
            ],
        ),
        migrations.CreateModel(
            name='Claim',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='claims', to=settings.AUTH_USER_MODEL)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='claims', to='tournaments.player')),
            ],
        ),
        migrations.CreateModel(
            name='AuditEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('action', models.CharField(max_length=250)),
                ('before', models.JSONField(blank=True, default=dict)),
                ('after', models.JSONField(blank=True, default=dict)),
                ('actor', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='audit_entries', to='tournaments.league')),
                ('match', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='audit_entries', to='tournaments.match')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='audit_entries', to='tournaments.player')),
            ],
            options={
                'verbose_name_plural': 'audit log',
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='StartingRating',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('elo', models.FloatField(blank=True, null=True, verbose_name='Elo')),
                ('mu', models.FloatField(blank=True, null=True, verbose_name='TrueSkill mean (μ)')),
                ('sigma', models.FloatField(blank=True, null=True, verbose_name='TrueSkill uncertainty (σ)')),
                ('discipline', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='starting_ratings', to='tournaments.discipline')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='starting_ratings', to='tournaments.player')),
            ],
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('results', 'Results'), ('players', 'Players')], max_length=10)),
                ('file_name', models.CharField(max_length=200)),
                ('size', models.PositiveIntegerField()),
                ('choices', models.JSONField(default=dict)),
                ('preview', models.JSONField(default=dict)),
                ('outcome', models.CharField(blank=True, max_length=250)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('batch', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tournaments.import')),
                ('job', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='jobs.job')),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='uploads', to='tournaments.league')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='UploadPart',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('content', models.BinaryField()),
                ('upload', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='parts', to='tournaments.upload')),
            ],
        ),
        migrations.AddConstraint(
            model_name='discipline',
            constraint=models.UniqueConstraint(models.F('league'), models.F('slug'), name='one_discipline_per_slug'),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(fields=['discipline', 'played_at', 'id'], name='tournaments_discipl_c76939_idx'),
        ),
        migrations.AddConstraint(
            model_name='membership',
            constraint=models.UniqueConstraint(models.F('league'), models.F('user'), name='one_role_per_league'),
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(fields=['league', 'likeness'], name='tournaments_league__3f4cf9_idx'),
        ),
        migrations.AddConstraint(
            model_name='player',
            constraint=models.UniqueConstraint(fields=('league', 'key'), name='one_player_per_name'),
        ),
        migrations.AddConstraint(
            model_name='player',
            constraint=models.UniqueConstraint(fields=('user', 'league'), name='one_player_per_account'),
        ),
        migrations.AddConstraint(
            model_name='claim',
            constraint=models.UniqueConstraint(models.F('player'), models.F('user'), name='one_claim_per_player'),
        ),
        migrations.AddConstraint(
            model_name='startingrating',
            constraint=models.UniqueConstraint(models.F('player'), models.F('discipline'), name='one_starting_rating'),
        ),
    ]
