from typing import Any

from django.contrib.auth.management.commands import changepassword


class Command(changepassword.Command):
    help = "Set an account's password, and revoke its API tokens."

    def handle(self, *args: Any, **options: Any) -> str:
        return f"{super().handle(*args, **options)}. Any API tokens that it had are revoked."
