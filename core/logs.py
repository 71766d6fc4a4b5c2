from logging import Filter, LogRecord


class WithoutTraceback(Filter):
    """For a fault in a request and not in the site, where the message says it all."""

    def filter(self, record: LogRecord) -> bool:
        record.exc_info = None
        return True
