from notifications.models import Channel
from notifications.transports.base import Transport
from notifications.transports.discord import Discord
from notifications.transports.slack import Slack
from notifications.transports.telegram import Telegram
from notifications.transports.webhook import Webhook

TRANSPORTS: dict[str, Transport] = {
    Channel.Kind.DISCORD: Discord(),
    Channel.Kind.SLACK: Slack(),
    Channel.Kind.TELEGRAM: Telegram(),
    Channel.Kind.WEBHOOK: Webhook(),
}
