"""How the API pages a list."""

from ninja import Field
from ninja.pagination import LimitOffsetPagination
from pydantic import field_validator

MOST_ITEMS = 10_000
MAX_OFFSET = 10**9


class Paging(LimitOffsetPagination):
    class Input(LimitOffsetPagination.Input):
        limit: int = Field(100, ge=1, description=f"No page has more than {MOST_ITEMS:,} items.")
        offset: int = Field(0, ge=0, le=MAX_OFFSET)

        @field_validator("limit")
        @classmethod
        def within_a_page(cls, limit: int) -> int:
            return min(limit, MOST_ITEMS)
