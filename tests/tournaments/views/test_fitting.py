"""Long names and large draws, on the hall's screen, in a bracket and on paper."""

import re

from tests.support.cup import names

LONG = [f"Maximiliana Wolfeschlegelstein-Bergerdorff of Llanfair {n}" for n in range(24)]


def test_every_slide_fits_the_hall_screen(visit, cup):
    hall = f"{cup(LONG, 'swiss').tournament.get_absolute_url()}hall/?paused"
    for slide in range(2):
        page = visit(f"{hall}&slide={slide}")
        page.set_viewport_size({"width": 1920, "height": 1080})
        page.reload()
        assert page.evaluate("document.documentElement.scrollHeight") == 1080
        assert LONG[0] in page.locator(".slide").inner_text()


def test_a_bracket_widens_for_long_names(stranger, cup):
    field = ["Anna-Maria Hernández López", *names(3)]
    assert field[0] in stranger().open(cup(field).tournament).marked("entrant", "text")


def test_a_double_elimination_of_eleven_prints_on_one_page(visit, cup):
    page = visit(f"{cup(11, 'double_elimination').tournament.get_absolute_url()}print/bracket/")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4", prefer_css_page_size=True))) == 1


def test_heats_are_printed_as_lists_with_their_round(stranger, cup):
    tournament = cup(8, "heats").tournament
    text = stranger().go(f"{tournament.get_absolute_url()}print/pairings/").text
    assert "Heat 1 Round 1 · 2 to go through Entrant Place Ana Dee Eli Hal" in text
    assert "Against" not in text


def test_every_qr_code_of_a_local_address_has_its_warning(client, cup, settings):
    settings.PUBLIC_URL = "http://127.0.0.1:8000"
    address = cup(2).tournament.get_absolute_url()
    for page in ("hall/", "print/slips/"):
        assert "works only on this computer" in client.get(address + page).text
