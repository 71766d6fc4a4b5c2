"""Model fields that Django lacks."""

import json
from typing import Any

from django.db import models

from core.messages import Message, MessageDecoder, MessageEncoder

_MESSAGE_START = '{"msgid": '


class MessageField(models.TextField):
    """Holds a `Message` as JSON, and any other text as it is."""

    def to_python(self, value: Any) -> Any:
        return value if isinstance(value, Message) else super().to_python(value)

    def get_prep_value(self, value: Any) -> Any:
        if isinstance(value, Message):
            return json.dumps(value, cls=MessageEncoder, ensure_ascii=False)
        return super().get_prep_value(value)

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Any:
        if not value or not value.startswith(_MESSAGE_START):
            return value
        try:
            decoded = json.loads(value, cls=MessageDecoder)
        except ValueError:
            return value
        return decoded if isinstance(decoded, Message) else value
