"""How imports answer the hooks of lower apps."""

from typing import Any

from django.dispatch import receiver

from core.hooks import housekeeping
from exchange.activity import VOCABULARY
from exchange.archive.services.uploads import discard_old_archives
from exchange.sheets.services.uploads import discard_old_uploads, discard_upload
from leagues import hooks
from leagues.activity import Vocabulary
from leagues.models import Player


@receiver(housekeeping)
def sweep_uploads(**kwargs: Any) -> None:
    discard_old_uploads()
    discard_old_archives()


@receiver(hooks.anonymising_consequences)
def warn_of_uploads(player: Player, **kwargs: Any) -> hooks.Consequences | None:
    if not player.league.uploads.filter(outcome="").exists():
        return None
    return hooks.Consequences(["Uploaded files that have not been imported yet are deleted."])


@receiver(hooks.before_anonymising)
def discard_waiting_uploads(player: Player, **kwargs: Any) -> None:
    for upload in player.league.uploads.filter(outcome=""):
        discard_upload(upload)


@receiver(hooks.activity_vocabulary)
def word_activity(**kwargs: Any) -> Vocabulary:
    return VOCABULARY
