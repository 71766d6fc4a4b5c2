"""The short list of who may win the title."""

from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from tests.support.markup import text_of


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


def test_the_full_table_does_not_rank_sampling_noise(cup, settled, play):
    address = reverse("odds", args=[cup(5, "heats", heat_size=5).tournament.pk])

    def column(selector):
        page = LexborHTMLParser(settled(address).text)
        return [text_of(cell) for cell in page.css(f".odds tbody {selector}")]

    assert column("th bdi") == ["Ana", "Ben", "Cy", "Dee", "Eli"]
    assert column(".places .muted") == ["wide open"] * 5
    for _ in range(3):
        play("Eli", "Zed")
    assert column("th bdi") == ["Eli", "Ana", "Ben", "Cy", "Dee"]
    assert column(".places .muted")[0] == "likeliest 1st"


def test_odds_among_newcomers_say_that_they_are_a_guess(cup, settled, play):
    four = cup(4)
    pages = [four.tournament.get_absolute_url(), reverse("odds", args=[four.tournament.pk])]
    assert all("more than a guess" in settled(page).text for page in pages)
    for _ in range(3):
        play("Ana", "Ben", "Cy", "Dee")
    assert not any("more than a guess" in settled(page).text for page in pages)
