"""The short list of who may win the title."""

from selectolax.lexbor import LexborHTMLParser

from tests.markup import text_of


def favourites(settled, cup):
    page = LexborHTMLParser(settled(cup.tournament.get_absolute_url()).text)
    return [text_of(item) for item in page.css(".favourites li")]


def test_sampling_noise_makes_no_favourite(cup, settled, play):
    level = cup(5, "round_robin")
    assert favourites(settled, level) == ["All 5, each 20%"]
    for _ in range(3):
        play("Eli", "Zed")
    first, rest = favourites(settled, level)
    assert first.startswith("Eli")
    assert rest.startswith("The other 4, each")
