from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User

from accounts.services import remove_two_factor
from core.errors import Refusal
from jobs.commands import StandaloneCommand


class Command(StandaloneCommand):
    help = "Turn off an account's two-factor codes, for someone who has lost them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        user = User.objects.filter(username=username).first()
        if user is None:
            raise Refusal(f"There is no account named {username}.")
        remove_two_factor(user)
        self.stdout.write(f"{username} now signs in without a code.")
