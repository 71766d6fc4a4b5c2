"""The next round of a Swiss stage, as slots."""

from collections.abc import Collection, Mapping, Sequence

from tournaments.formats.dutch import pair_dutch
from tournaments.formats.options import Format
from tournaments.formats.pairings import Board, Kind
from tournaments.formats.rounds import described
from tournaments.formats.slots import Slot, seed
from tournaments.formats.state import StageState
from tournaments.formats.swiss import pair_swiss
from tournaments.formats.tables import pairings_of


def pair_round(stage: StageState, sitting_out: Collection[int] = ()) -> list[Board]:
    """Pair everyone who has not left and is not sitting this round out."""
    options = stage.facts.options
    played = pairings_of(stage.fixtures)
    absent = [e for e in stage.entrants if e in stage.departures or e in sitting_out]
    if options.format is Format.SWISS:
        return pair_swiss(stage.entrants, played, options.scoring, absent=absent)
    return pair_dutch(
        stage.entrants,
        played,
        options.scoring,
        rounds=stage.facts.swiss_rounds,
        absent=absent,
        top_seed_white=options.top_seed_white,
    )


def round_slots(
    stage: StageState,
    boards: Sequence[Board],
    requested_byes: Mapping[int, Kind] | None = None,
    *,
    draft: bool = False,
) -> list[Slot]:
    """Slots that follow the published ones. They name seeds, as every other format's do."""
    seed_of = {entrant: seed(number) for number, entrant in enumerate(stage.seeded, start=1)}
    byes = requested_byes or {}
    asked = [Board(entrant, None, "Asked to sit this round out.") for entrant in byes]
    published = sum(not slot.draft for slot in stage.facts.slots)
    slots = [
        Slot(
            number,
            stage.published_rounds + 1,
            tuple(seed_of[entrant] for entrant in (board.first, board.second) if entrant),
            bye=None if board.second else byes.get(board.first, Kind.BYE),
            reason=board.reason,
            draft=draft,
        )
        for number, board in enumerate([*boards, *asked], start=published + 1)
    ]
    return described(slots, stage.facts.options)
