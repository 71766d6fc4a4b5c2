from argparse import ArgumentParser
from typing import Any

from accounts.services import account_named, remove_two_factor
from jobs.commands import StandaloneCommand


class Command(StandaloneCommand):
    help = "Turn off an account's two-factor codes, for someone who has lost them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        remove_two_factor(account_named(username))
        self.stdout.write(f"{username} now signs in without a code.")
