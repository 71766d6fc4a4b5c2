from logging import Filter, LogRecord


class WithoutTraceback(Filter):
    """Drops the traceback, for a fault in a request and not in the site."""

    def filter(self, record: LogRecord) -> bool:
        record.exc_info = None
        return True
