from django.db import migrations

from core.migration_operations import MoveModels


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("core", "0002_receipt_session"),
    ]

    operations = [
        MoveModels(
            {
                "core.Receipt": "core.IdempotencyRecord",
            }
        ),
    ]
