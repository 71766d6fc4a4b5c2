"""The fields of Challonge's JSON that Tiltyard uses, under Challonge's own names."""

import re
from datetime import datetime
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, Field, ValidationError, model_validator

from core.errors import Refusal
from core.messages import Message
from core.messages import gettext as _
from tournaments.formats.options import MAX_ENTRANTS, MAX_ROUND_ROBIN

MAX_FAULTS_LISTED = 10
MAX_ROUND = 3 * MAX_ROUND_ROBIN

Id = Annotated[int, Field(ge=0, lt=1 << 63)]
# An export without an id is known by a stored digest of its fields. So that the digest stays the
# same, a field that is added must be excluded.
_NOT_IN_DIGEST = Field(exclude=True)


class _Record(BaseModel):
    wrapper: ClassVar[str]

    @model_validator(mode="before")
    @classmethod
    def unwrap(cls, given: Any) -> Any:
        """Take a record out of its {"match": {...}}, and drop nulls, which mean defaults."""
        if not isinstance(given, dict):
            return given
        if isinstance(given.get(cls.wrapper), dict):
            given = given | given[cls.wrapper]
        return {name: value for name, value in given.items() if value not in (None, "")}


class ChallongeParticipant(_Record):
    wrapper = "participant"

    id: Id
    name: str = ""
    display_name: str = ""
    username: str = ""
    challonge_username: str = ""
    seed: int = MAX_ENTRANTS + 1
    active: bool = True
    on_waiting_list: bool = False
    final_rank: int | None = None
    # In a group stage, matches know a participant by one of these and not by `id`.
    group_player_ids: list[Id] = []

    @property
    def shown_name(self) -> str:
        return self.name or self.display_name or self.username or self.challonge_username


class ChallongeMatch(_Record):
    wrapper = "match"

    id: Id
    identifier: str | int = ""
    state: Literal["pending", "open", "complete"]
    # Below 0 in a losers' bracket, and 0 for a third-place match.
    round: int = Field(0, ge=-MAX_ROUND, le=MAX_ROUND)
    group_id: Id | None = None
    player1_id: Id | None = None
    player2_id: Id | None = None
    player1_prereq_match_id: Id | None = None
    player2_prereq_match_id: Id | None = None
    player1_is_prereq_match_loser: bool = False
    player2_is_prereq_match_loser: bool = False
    winner_id: Id | None = None
    scores_csv: str = ""
    forfeited: bool = False
    started_at: datetime | None = None
    updated_at: datetime | None = None
    completed_at: datetime | None = None
    scheduled_time: Annotated[Any, _NOT_IN_DIGEST] = None
    location: Annotated[Any, _NOT_IN_DIGEST] = None
    attachment_count: Annotated[Any, _NOT_IN_DIGEST] = None

    @property
    def players(self) -> tuple[int | None, int | None]:
        return self.player1_id, self.player2_id

    @property
    def links(self) -> tuple[tuple[int | None, bool], tuple[int | None, bool]]:
        """For each side, the match that it comes from and whether as the loser."""
        return (
            (self.player1_prereq_match_id, self.player1_is_prereq_match_loser),
            (self.player2_prereq_match_id, self.player2_is_prereq_match_loser),
        )

    @property
    def complete(self) -> bool:
        return self.state == "complete"

    @property
    def has_score(self) -> bool:
        """Whether a score was kept. Challonge demands one, so noughts mean that none was."""
        return bool(re.search("[1-9]", self.scores_csv))

    @property
    def has_details(self) -> bool:
        return bool(self.scheduled_time or self.location or self.attachment_count)

    def refusal(self, message: Message, **values: object) -> Refusal:
        """Build a refusal whose `%(match)s` is this match's id and letter."""
        letter = f" ({str(self.identifier)[:10]})" if self.identifier else ""
        return Refusal(message % {"match": f"{self.id}{letter}", **values})


class Export(_Record):
    wrapper = "tournament"

    id: Id | None = None
    name: str = ""
    tournament_type: str
    state: str = ""
    grand_finals_modifier: str = ""
    hold_third_place_match: bool = False
    swiss_rounds: int = 0
    tie_breaks: list[str] = []
    pts_for_match_win: float = 1
    pts_for_match_tie: float = 0.5
    pts_for_bye: float = 1
    rr_pts_for_match_win: float = 1
    rr_pts_for_match_tie: float = 0.5
    participants: list[ChallongeParticipant]
    matches: list[ChallongeMatch]
    ranked_by: Annotated[str, _NOT_IN_DIGEST] = ""
    pts_for_game_win: Annotated[float, _NOT_IN_DIGEST] = 0
    pts_for_game_tie: Annotated[float, _NOT_IN_DIGEST] = 0
    rr_pts_for_game_win: Annotated[float, _NOT_IN_DIGEST] = 0
    rr_pts_for_game_tie: Annotated[float, _NOT_IN_DIGEST] = 0
    description: Annotated[Any, _NOT_IN_DIGEST] = None

    @property
    def over(self) -> bool:
        return self.state in ("complete", "awaiting_review")


def parse_export(text: str) -> Export:
    try:
        return Export.model_validate_json(text)
    except ValidationError as invalid:
        faults = invalid.errors(include_url=False, include_input=False)
    if faults[0]["type"] == "json_invalid":
        if "recursion limit" in faults[0]["msg"]:
            raise Refusal(_("This is not a Challonge export: its brackets are nested too deeply."))
        if where := re.search(r" at line (?P<line>\d+) column (?P<column>\d+)", faults[0]["msg"]):
            message = _("This JSON is damaged or cut short at line %(line)s column %(column)s.")
            raise Refusal(message % where.groupdict())
        raise Refusal(_("This JSON is damaged or cut short."))
    missing = {fault["loc"] for fault in faults if fault["type"] == "missing"}
    if ("tournament_type",) in missing or not faults[0]["loc"]:
        raise Refusal(
            _("This is not the JSON of one tournament from version 1 of Challonge’s API.")
        )
    if missing & {("participants",), ("matches",)}:
        raise Refusal(
            _(
                "The participants or the matches are missing. Export the tournament again with "
                "include_participants=1 and include_matches=1."
            )
        )
    details = [f"{'.'.join(map(str, f['loc']))}: {f['msg']}" for f in faults[:MAX_FAULTS_LISTED]]
    raise Refusal(_("Some fields of this export cannot be read."), details=details)
