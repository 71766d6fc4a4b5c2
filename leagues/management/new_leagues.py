"""The base of commands that create the league they name, where there is none."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager

from jobs.commands import StandaloneCommand
from leagues.models import League
from leagues.services.new_leagues import new_league


class LeagueCreatingCommand(StandaloneCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="The league's slug. It is created if there is none.")
        parser.add_argument(
            "--public",
            action="store_true",
            help="Let anyone see a league that this command creates. Otherwise it is private.",
        )

    @contextmanager
    def league_to_fill(
        self, slug: str, *, public: bool, discipline: str | None = None, lowest_wins: bool = False
    ) -> Iterator[League]:
        """The league at this address. A new one appears only when the block has succeeded."""
        if league := League.objects.filter(slug=slug).first():
            yield league
            if public and not league.is_public:
                self.stderr.write(f"“{slug}” stays private: --public is for a new league.", str)
            return
        with new_league(
            slug, public=public, discipline=discipline, lowest_wins=lowest_wins
        ) as league:
            yield league
        self.stderr.write(_announcement(league), str)


def _announcement(league: League) -> str:
    if league.is_public:
        return f"Created the public league “{league.slug}”. Anyone can see it."
    return (
        f"Created the private league “{league.slug}”. "
        "The site's owner can invite members, or make it public in its settings."
    )
