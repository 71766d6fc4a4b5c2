"""Answers that a browser saves as files."""

from collections.abc import Iterator
from typing import TypeVar

from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

Response = TypeVar("Response", bound=HttpResponseBase)


def saved_as(file_name: str, response: Response) -> Response:
    response["Content-Disposition"] = str(content_disposition_header(True, file_name))
    return response


def csv_download(name: str, chunks: Iterator[bytes]) -> StreamingHttpResponse:
    """Stream a CSV file.

    A client may stall between two chunks, so leave no cursor open there: read page by page.
    """
    response = StreamingHttpResponse(chunks, content_type="text/csv; charset=utf-8")
    return saved_as(f"{name}.csv", response)
