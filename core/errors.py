"""The ways in which Tiltyard says no. Pages, the API and commands each show them their own way."""

from collections.abc import Iterable

from core.messages import Text, join


class Refusal(Exception):
    """Input that cannot be accepted, with a message for the person who gave it.

    `field` names the input at fault, where there is one. `details` are further lines, such as
    each bad row of a file. Code that a job runs words both with `core.messages`.
    """

    status = 422

    def __init__(self, message: Text, *, field: str = "", details: Iterable[Text] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.details = list(details)

    def __str__(self) -> str:
        return str(self.full_text)

    @property
    def full_text(self) -> Text:
        """The message, with the details on lines below it."""
        return join("\n  ", [self.message, *self.details])


class Conflict(Refusal):
    """The input was fine, but someone else got there first."""

    status = 409


class NeedsConfirmation(Conflict):
    """The change would undo other work, listed in `details`, and waits for a go-ahead."""


class TooLarge(Refusal):
    """A request that is turned away unread."""

    status = 413


class TooOften(Refusal):
    """The same request will be taken in `retry_after` seconds."""

    status = 429

    def __init__(self, message: Text, *, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after
