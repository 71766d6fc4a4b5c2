"""The codes of what happens to channels, with their sentences. See `leagues.activity`."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from leagues.activity import Detail, Vocabulary
from notifications.models import Channel, Topic


class ChannelActivity(TextChoices):
    ADDED = "channel.added", _("%(actor)s added a channel")
    CHANGED = "channel.changed", _("%(actor)s changed what a channel gets")
    STOPPED = "channel.stopped", _("%(actor)s switched a channel off")
    STARTED = "channel.started", _("%(actor)s switched a channel on")
    REMOVED = "channel.removed", _("%(actor)s removed a channel")


VOCABULARY = Vocabulary(
    ChannelActivity,
    {
        "host": Detail(_("Server")),
        "service": Detail(_("Service"), dict(Channel.Kind.choices).get),
        "topics": Detail(_("Posts"), dict(Topic.choices).get),
    },
)
