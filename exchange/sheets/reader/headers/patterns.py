"""The headers by which columns are recognised. A new spelling is a new pattern here.

Patterns are matched against a whole `header_key`, so they have no capitals, accents, spaces or
punctuation.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

# For each field, the patterns that its header may match, the surest first.
Patterns = Mapping[str, Sequence[str]]

_A = "(a|1|one|home|homeneutral|white|heim)"
_B = "(b|2|two|away|visitors?|(visitor|away)neutral|visiting|black|gast)"
_FIRST = "(1|a|one|defen[cs]e|defender|goalie|back)"
_SECOND = "(2|b|two|offen[cs]e|attack(er)?|forward|front)"
_PLAYER = "(players?|p|name|spieler|joueur|jugador|competitor|fighter)"
_TEAM = "(side|team|pair|mannschaft|equipe|equipo)"
_SCORE = "(scores?|goals?|points?|pts|games|frames|legs|sets|runs|tore|punkte)"
_NAME = "(name|driver|rider|runner|athlete|participant|competitor|entrant|spieler|joueur|nom)"


def _side(mark: str) -> list[str]:
    return [
        f"side{mark}",
        f"({_PLAYER}{mark}|{mark}{_PLAYER})(name)?",
        rf"(?!\d){mark}(name)?",
        f"({_TEAM}{mark}|{mark}{_TEAM})(name)?",
    ]


def _member(mark: str, position: str) -> str:
    """Make the pattern for one of a doubles pair: A1, Team 2 Player 1, Player 1B, Home 2."""
    return rf"(?!\d)({_TEAM}|{_PLAYER})?{mark}{_TEAM}?{_PLAYER}?{position}"


def _score(mark: str) -> list[str]:
    owner = f"({_TEAM}|{_PLAYER})?{mark}({_TEAM}|{_PLAYER})?"
    return [f"score{mark}", f"{owner}score|score{owner}", f"{owner}{_SCORE}|{_SCORE}{owner}"]


# These may as well head the arenas of a video game.
STAGES = ("stage", "phase")

_ANY_SHAPE: Patterns = {
    "date": [
        "date",
        "(match|game|race|event|tourney)date|date(played|time)|played(at|on)?|datum|fecha|data",
        "timestamp|when",
    ],
    # A plain "Time" is as often how long the match took, so the organiser must choose that one.
    "time": ["starttime|kickoff(time)?|timeofday|uhrzeit"],
    "discipline": ["discipline"],
    "event": ["event", "(tournament|tourney|competition|grandprix|race|event)(name)?"],
    "round": [
        "round",
        "(round|rd|rnd)(no|nr|num|number|name)?|runde|ronda|rodada",
        "|".join(STAGES),
    ],
    "neutral": ["(is)?neutral(ground|site|venue)?"],
    "rated": ["rated"],
}

_ENDING = [
    "ending|howitended|termination",
    "(match)?status|outcome|result",
    "(comment|note|remark)s?",
]
_GAMES = ["games", "sets|(game|set)scores?|scores?"]

# They come last in each shape, so that they take only columns that nothing else has.
_DETAILS: Patterns = {
    "games": _GAMES,
    "match": ["(match|game)(no|nr|num|number)?"],
    "ending": _ENDING,
}
_BOTH_SCORES = [
    "(final|set)?scores?",
    "sets|games|ergebnis|resultat|resultado",
    "(ft|fulltime)(score)?",
]


def sides(a: str = _A, b: str = _B) -> Patterns:
    """Make the patterns for a row a match, whose two sides go by these marks."""
    return {
        **_ANY_SHAPE,
        "side_a": [_member(a, _FIRST), *_side(a), _PLAYER, _TEAM],
        "side_b": [_member(b, _FIRST), *_side(b), f"opponent{_FIRST}?"],
        "partner_a": [_member(a, _SECOND), f"partner{a}?|{_PLAYER}?{a}partner"],
        "partner_b": [
            _member(b, _SECOND),
            f"partner{b}|({_PLAYER}?{b}|opponents?)partner|opponent{_SECOND}",
        ],
        "score_a": [*_score(a), f"{_SCORE}for", "(ft)?hg|fthome(goals)?"],
        "score_b": [*_score(b), f"{_SCORE}against|opponents?{_SCORE}", "(ft)?ag|ftaway(goals)?"],
        "score": _BOTH_SCORES,
        "winner": ["winner(name)?|wonby|whowon|sieger|gewinner|vainqueur|ganador"],
        "result": ["result|outcome"],
        **_DETAILS,
    }


SIDES = sides()
# These marks mean other things too, such as a red card or the host city. So they are tried only
# where the usual ones find no sides.
OTHER_MARKS = [("hosts?", "guests?"), ("local", "visitante"), ("home", "road")]
COLOUR = re.compile("red|blue|yellow|green|orange|white|black")
# A column for each game, or for the winner's and the loser's points in each.
GAME = re.compile(r"(set|game|leg|frame)\d")
GAME_POINTS = [f"{side}{number}" for number in range(1, 10) for side in "wl"]

# Player 1 and 2 against Player 3 and 4.
NUMBERED_DOUBLES: Patterns = {
    **SIDES,
    **{
        field: [f"{_PLAYER}{number}(name)?"]
        for number, field in enumerate(["side_a", "partner_a", "side_b", "partner_b"], start=1)
    },
}
THIRD_PLAYER = re.compile(f"{_PLAYER}3(name)?")
# More than two sides in a row, which must not be mistaken for a singles or doubles match.
THIRD_SIDE = re.compile(f"{_PLAYER}(5|c)(name)?|({_TEAM}|{_SCORE})(3|c)|{_PLAYER}3{_SCORE}")

_WINNER = f"(winners?|whowon|winning({_PLAYER}|{_TEAM})|sieger|gewinner|vainqueur|ganador)"
_LOSER = f"(losers?|wholost|losing({_PLAYER}|{_TEAM})|verlierer|perdant|perdedor)"

WINNERS: Patterns = {
    **_ANY_SHAPE,
    "winner": [f"{_WINNER}{_FIRST}?(name)?"],
    "loser": [f"{_LOSER}{_FIRST}?(name)?"],
    "partner_a": [f"{_WINNER}({_SECOND}|partner)(name)?"],
    "partner_b": [f"{_LOSER}({_SECOND}|partner)(name)?"],
    # Sets come first, since points beside them are as often the players' ranking points.
    "score_a": ["(winner|w)sets", f"(winners?|winning|w){_SCORE}|{_SCORE}winner"],
    "score_b": ["(loser|l)sets", f"(losers?|losing|l){_SCORE}|{_SCORE}loser"],
    "score": _BOTH_SCORES,
    **_DETAILS,
}

PARTICIPANTS: Patterns = {
    "match": ["match", "(match|game|race|play|heat)(id|no|nr|number)", "game|race|heat"],
    **_ANY_SHAPE,
    "player": ["player(name)?", f"{_NAME}(name)?"],
    "place": ["place", "(finish(ing)?)?(position|pos)|placing|placement|rank|finish|platz|result"],
    "score": ["score", f"{_SCORE}|total"],
    "side": ["side", "team"],
    "weight": ["weight"],
    "match_weight": ["matchweight"],
    "games": _GAMES[:1],
    "ending": _ENDING[:2],
}

PLAYERS: Patterns = {
    "name": [
        "name",
        f"(player|full|{_NAME})(name)?|players|names",
        "(first|given|fore)name",
        "team",
    ],
    "surname": ["(last|family|sur)name"],
    "elo": ["elo", "(start(ing)?|initial)?(elo|rating|elorating)"],
    "mu": ["(trueskill)?(mu|μ)"],
    "sigma": ["(trueskill)?(sigma|σ)"],
}


def header_key(header: str) -> str:
    """Normalise a header, so that `Side A`, `side_a` and `SIDE-A` are equal."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", header[:100]).casefold()))


def header_keys(headers: Sequence[str]) -> list[str]:
    """Normalise a row of headers, and number repeats: `Score, Score` is `score1, score2`."""
    keys = [header_key(_without_suffix(header, headers)) for header in headers]
    total = Counter(keys)
    seen: Counter[str] = Counter()
    for column, key in enumerate(keys):
        if key and total[key] > 1:
            seen[key] += 1
            keys[column] = f"{key}{seen[key]}"
    return keys


def are_repeats(headers: Sequence[str], one: int, other: int) -> bool:
    return len({header_key(_without_suffix(headers[at], headers)) for at in (one, other)}) == 1


def _without_suffix(header: str, headers: Sequence[str]) -> str:
    """Remove the suffix with which pandas saves a second `PTS` as `PTS.1`."""
    stem = header.removesuffix(".1")
    return stem if stem != header and stem in headers else header


def recognise(keys: Sequence[str], patterns: Patterns, taken: Iterable[int] = ()) -> dict[str, int]:
    """Find each field's column. A column is given to one field at most."""
    free = {column: key for column, key in enumerate(keys) if key}
    for column in taken:
        free.pop(column, None)
    columns = {}
    for field, choices in patterns.items():
        fits = (c for pattern in choices for c, key in free.items() if re.fullmatch(pattern, key))
        if (found := next(fits, None)) is not None:
            columns[field] = found
            del free[found]
    return columns
