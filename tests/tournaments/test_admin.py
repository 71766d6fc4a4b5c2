import pytest
from django.urls import reverse

from tests.support.admin_forms import as_shown


@pytest.fixture
def client(signed_in, owner):
    return signed_in(owner)


def page_of(row):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def test_a_walkover_is_corrected_after_a_preview(client, cup):
    event = cup(4)
    fixture = event.enter("Ana", "Dee", winner=0, outcome="walkover")
    event.finish()
    assert "Ana beat Dee by walkover" in client.get(page_of(fixture)).text
    sent = {"typed": "9-11", "seen": fixture.revision}
    assert "Final: Ana beat Ben" in client.post(page_of(fixture), sent).text
    assert client.post(page_of(fixture), sent | {"confirm": "yes"}).status_code == 302
    assert event.ready == [("Dee", "Ben")]
    event.check()


def test_a_result_that_the_fixture_rules_out_stands_in_the_form(client, cup):
    answer = client.post(page_of(cup(2).fixture("Ana", "Ben")), {"typed": "1-1", "seen": 0})
    assert "cannot end level" in answer.context["adminform"].form.errors["typed"][0]


def test_a_corrected_match_goes_through_its_bracket(client, cup):
    event = cup(4)
    page = page_of(event.enter("Ana", "Dee", scores=[11, 9]).match)
    event.finish()
    sent = as_shown(client, page) | {"participations-0-score": 3}
    assert "Final: Ana beat Ben" in client.post(page, sent).text
    client.post(page, sent | {"confirm": "yes"})
    assert event.ready == [("Dee", "Ben")]
    event.check()


def test_a_tournament_links_to_its_page_and_keeps_its_sign_up_link_to_itself(client, cup):
    tournament = cup(2).tournament
    page = client.get(page_of(tournament)).text
    assert "View on site" in page
    assert tournament.sign_up_token not in page
