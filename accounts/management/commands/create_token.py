from argparse import ArgumentParser
from typing import Any

from accounts.models import Token
from accounts.services import account_named
from jobs.commands import StandaloneCommand


class Command(StandaloneCommand):
    help = "Print a new API token for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        self.stdout.write(Token.issue(account_named(username), "Command line"))
