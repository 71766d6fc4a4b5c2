import pytest

from tests.support.cup import Cup


@pytest.fixture
def cup(discipline):
    """`cup(8, "swiss", rounds=3)` is a tournament under way, seeded Ana, Ben, Cy and so on."""
    return lambda *arguments, **options: Cup.planned(discipline, *arguments, **options).start()


@pytest.fixture
def planned(discipline):
    return lambda *arguments, **options: Cup.planned(discipline, *arguments, **options)
