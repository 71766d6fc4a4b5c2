from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User

from accounts.models import Token
from core.errors import Refusal
from jobs.commands import StandaloneCommand


class Command(StandaloneCommand):
    help = "Print a new API token for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        user = User.objects.filter(username=username).first()
        if user is None:
            raise Refusal(f"There is no account named {username}.")
        self.stdout.write(Token.issue(user, "Command line"))
