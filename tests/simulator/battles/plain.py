"""The battle rules in straightforward Python: the tests' oracle and the benchmarks' baseline.

It shares no code with the simulator, and works on a scenario's JSON document. A state is
`(turn, hp, last)`, where `hp` and `last`, the last actor, have an entry for each side.
"""

from functools import cache


def opening(document):
    hp = tuple(tuple(c["hp"] for c in side["characters"]) for side in document["sides"])
    return 0, hp, (-1, -1)


def ending(document, state):
    turn, hp, _ = state
    if not any(hp[0]):
        return "losses"
    if not any(hp[1]):
        return "wins"
    return "draws" if turn == document["max_turns"] else None


def moves(document, state):
    turn, hp, _ = state
    multipliers = document["sides"][turn % 2]["attack_multipliers"]
    return [(t, m) for t, left in enumerate(hp[1 - turn % 2]) if left for m in multipliers]


def play(document, state, move):
    """The next state, and the damage done."""
    turn, hp, last = state
    target, multiplier = move
    side = turn % 2
    own, enemy = document["sides"][side], document["sides"][1 - side]
    actor = (last[side] + 1) % len(hp[side])
    while not hp[side][actor]:
        actor = (actor + 1) % len(hp[side])
    defence = enemy["characters"][target]["defence"] * enemy["defence_multiplier"]
    damage = max(own["characters"][actor]["attack"] * multiplier - defence, 0)
    left = list(hp[1 - side])
    left[target] = max(left[target] - damage, 0)
    if side == 0:
        return (turn + 1, (hp[0], tuple(left)), (actor, last[1])), damage
    return (turn + 1, (tuple(left), hp[1]), (last[0], actor)), damage


def score(document, state):
    hp = state[1]
    characters = zip(document["sides"][0]["characters"], hp[0], strict=True)
    return sum(character["points"] for character, left in characters if left) - sum(hp[1])


def futures(document, follow=lambda state, legal: legal):
    """Every future, one by one, as its moves, its last state and its chance in random play."""

    def walk(state, line, chance):
        if ending(document, state):
            yield line, state, chance
            return
        followed = follow(state, moves(document, state))
        for move in followed:
            yield from walk(play(document, state, move)[0], [*line, move], chance / len(followed))

    return walk(opening(document), [], 1.0)


def search(document, keep=None, widen_after=None, min_gain=None):
    """The futures that a search reaches, and the number of moves that it prunes."""
    pruned = 0

    def follow(state, legal):
        nonlocal pruned
        now = score(document, state)
        gains = [score(document, play(document, state, move)[0]) - now for move in legal]
        ranked = sorted(range(len(legal)), key=lambda index: -gains[index])
        ranked = [index for index in ranked if min_gain is None or gains[index] > min_gain]
        ranked = ranked[: 1 if state[0] < (widen_after or 0) else keep]
        pruned += len(legal) - len(ranked)
        return [legal[index] for index in sorted(ranked)]

    reached = list(futures(document, follow))
    return reached, pruned


def exact(document):
    """Wins, losses, draws, the three win chances and the shortest win, by memoised recursion."""

    @cache
    def value(state):
        if end := ending(document, state):
            won = float(end == "wins")
            counts = (int(end == "wins"), int(end == "losses"), int(end == "draws"))
            return *counts, won, won, won, state[0] if won else None
        children = [value(play(document, state, move)[0]) for move in moves(document, state)]
        wins, losses, draws, random, mixed, duel, shortest = zip(*children, strict=True)
        first_side = state[0] % 2 == 0
        return (
            sum(wins),
            sum(losses),
            sum(draws),
            sum(random) / len(children),
            max(mixed) if first_side else sum(mixed) / len(children),
            max(duel) if first_side else min(duel),
            min((turn for turn in shortest if turn), default=None),
        )

    return value(opening(document))


def sample(document, battles, rng):
    tally = {"wins": 0, "losses": 0, "draws": 0}
    for _ in range(battles):
        state = opening(document)
        while not (end := ending(document, state)):
            state, _ = play(document, state, rng.choice(moves(document, state)))
        tally[end] += 1
    return tally
