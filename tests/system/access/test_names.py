"""Names with markup, quotes, a formula, emoji and right-to-left text stay text."""

import csv
import io
import json

import pytest
from django.contrib import admin
from django.urls import reverse

from tests.support.browsing import kind_of, route_of
from tests.support.routes import Person
from tests.support.world import NAMES, OPENING, SECRET


@pytest.fixture
def answers(guests):
    return [page for person in (Person.PLAYER, Person.OWNER) for page in guests[person].pages]


def of_type(answers, content_type):
    found = [answer for answer in answers if content_type in answer.headers["Content-Type"]]
    assert any(SECRET in answer.text for answer in found)
    return found


def check_page(page):
    assert page.tree.css("stray, [stray]") == [], page.address
    shows_html_to_copy = route_of(page.address) == "embed_code"
    assert shows_html_to_copy or "&lt;stray" not in page.tree.text(), page.address


def test_in_every_page_and_picture(answers):
    for page in of_type(answers, "html"):
        check_page(page)


def test_in_what_every_form_answers(guests):
    owner = guests[Person.OWNER]
    for form in {kind_of(form)[:3]: form for form in owner.forms}.values():
        typed = [field for field in form.fields if field.attributes.get("type") != "hidden"]
        check_page(owner.send(form, {field.attributes["name"]: NAMES[0] for field in typed}))


def test_in_the_admin_site(guests):
    for model in admin.site._registry:
        route = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
        listing = guests[Person.OWNER].ask("GET", reverse(route))
        rows = [link.attributes["href"] for link in listing.tree.css("#result_list tbody th a")]
        for page in [listing, *map(guests[Person.OWNER].look_at, rows[:1])]:
            assert page.status == 200, page.address
            check_page(page)


def test_no_cell_of_a_spreadsheet_is_a_formula(answers):
    for sheet in of_type(answers, "csv"):
        cells = [cell for row in csv.reader(io.StringIO(sheet.text)) for cell in row]
        assert all(cell.startswith(f"'{OPENING}") for cell in cells if SECRET in cell), (
            sheet.address
        )


def test_the_api_gives_names_back_as_they_were_typed(guests):
    players = json.loads(guests[Person.VISITOR].ask("GET", "/api/v1/leagues/club/players").text)
    assert set(NAMES) <= {player["name"] for player in players["items"]}


def test_no_header_holds_a_name_unencoded(answers):
    for answer in answers:
        headers = "".join(answer.headers.values())
        assert headers.isascii(), answer.address
        assert "<stray" not in headers, answer.address


def test_no_page_has_what_the_security_policy_would_block(answers):
    for page in of_type(answers, "html"):
        assert page.tree.css("[style], style, script:not([src], [type*=json])") == [], page.address
