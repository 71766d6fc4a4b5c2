"""Reading a simulated tournament."""


def results_of(cup):
    """Every fixture's result, with the moves of its battles."""
    return {
        key: (fixture.card, [battle.line for battle in fixture.match.battles.all()])
        for key, fixture in cup.loaded.fixtures.items()
        if fixture.match
    }
