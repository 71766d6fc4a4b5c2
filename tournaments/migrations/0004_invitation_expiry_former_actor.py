from datetime import timedelta

from django.db import migrations, models
from django.utils import timezone

PLAYER = 1
# Tiltyard never does these by itself, so an entry with no actor has lost its account.
DONE_BY_PEOPLE = [
    "made an invitation link",
    "withdrew an invitation link",
    "removed a member",
    "changed a member's role",
    "approved a claim to",
    "declined a claim to",
    "released a player",
]


def fill(apps, schema_editor):
    database = schema_editor.connection.alias
    invitations = apps.get_model("tournaments", "Invitation").objects.using(database)
    invitations.filter(role__gt=PLAYER).update(expires_at=timezone.now() + timedelta(weeks=1))
    entries = apps.get_model("tournaments", "AuditEntry").objects.using(database)
    entries.filter(actor=None, action__in=DONE_BY_PEOPLE).update(former_actor="deleted")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_player_is_roster_created_at")]

    operations = [
        migrations.AddField(
            "invitation", "expires_at", models.DateTimeField(blank=True, null=True)
        ),
        migrations.AddField(
            "auditentry",
            "former_actor",
            models.CharField(
                blank=True,
                choices=[("deleted", "a deleted account"), ("anonymised", "an anonymised account")],
                db_default="",
                default="",
                max_length=10,
            ),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
