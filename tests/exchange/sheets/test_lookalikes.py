import pytest

from exchange.sheets.reader.duplicates.lookalike_names import Lookalikes


@pytest.mark.parametrize(
    ("earlier", "new", "alike"),
    [
        ("Zoé Müller", "Zoe Muller", True),
        ("Ana Lee", "Lee, Ana", True),
        ("John Smith", "Jon Smith", True),
        ("Jon Smith", "John Smith", True),
        ("John Smith", "Jonh Smith", True),
        ("John Smith", "John Smyth", True),
        ("Mary Anne Lee", "Mary-Anne Lee", True),
        ("John Smith", "Jane Smith", False),
        ("Maria", "Mario", False),
        ("Riverside 1", "Riverside 2", False),
        ("Riverside A", "Riverside B", False),
        ("Player0001", "Player0002", False),
    ],
)
def test_likely_duplicates(earlier, new, alike):
    names = Lookalikes()
    assert names.add(earlier) is None
    assert names.add(new) == (earlier if alike else None)
