from typing import Any

from django.contrib.auth.models import User
from django.dispatch import receiver

from accounts.setup import demo_requested
from core.signals import housekeeping
from tournaments import tasks
from tournaments.models import Match, Player
from tournaments.services.archives.drafts import erase_abandoned_drafts
from tournaments.services.archives.uploads import discard_old_archives
from tournaments.services.editing import Edit
from tournaments.services.fixture_matches import follow_match
from tournaments.services.roster import merge_entries
from tournaments.services.sheets.batches import clear_discarded_imports
from tournaments.services.sheets.uploads import discard_old_uploads
from tournaments.signals import match_changed, players_merging


@receiver(demo_requested)
def build_demo_in_background(owner: User, **kwargs: Any) -> None:
    tasks.build_demo.enqueue(user=owner, key="demo")


@receiver(housekeeping)
def sweep_imports(**kwargs: Any) -> None:
    clear_discarded_imports()
    discard_old_uploads()
    erase_abandoned_drafts()
    discard_old_archives()


@receiver(match_changed)
def follow_match_through_bracket(match: Match, edit: Edit, confirmed: bool, **kwargs: Any) -> None:
    follow_match(edit, match, confirmed=confirmed)


@receiver(players_merging)
def move_entries(keep: Player, drop: Player, **kwargs: Any) -> None:
    merge_entries(keep, drop)
