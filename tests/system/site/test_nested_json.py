"""Wherever JSON is read, absurd nesting or an absurd number is refused in our own words."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from simulator.battles.rules.builtin import builtin
from simulator.battles.services.scenarios import create_scenario

PYTHONS_WORDS = re.compile("recursion|set_int_max_str_digits|Traceback", re.IGNORECASE)


@pytest.fixture(
    params=["[" * 300 + "]" * 300, "[" * 40_000 + "]" * 40_000, "9" * 5000],
    ids=["deep", "too deep to parse", "long number"],
)
def text(request):
    return f'{{"name": {request.param}}}'


@pytest.mark.parametrize(
    "arguments",
    [["simulate"], ["import_league"], ["import_tournament", "club"]],
    ids=lambda a: a[0],
)
def test_a_command_refuses_it(command, league, tmp_path, text, arguments):
    (file := tmp_path / "file.json").write_text(text)
    with pytest.raises(CommandError) as refusal:
        command(*arguments, file)
    assert not PYTHONS_WORDS.search(str(refusal.value))


def test_a_scenarios_upload_and_the_admin_site_refuse_it(owner, signed_in, text):
    saved, client = create_scenario(owner, builtin("titan")), signed_in(owner)
    uploaded = client.post(
        "/battles/upload/", {"file": SimpleUploadedFile("a.json", text.encode())}
    )
    typed = client.post(f"/admin/simulator/savedscenario/{saved.pk}/change/", {"document": text})
    for errors in (uploaded.context["form"].errors, typed.context["adminform"].errors["document"]):
        assert errors
        assert not PYTHONS_WORDS.search(str(errors))


@pytest.mark.parametrize("path", ["/leagues", "/leagues/club/matches", "/leagues/club/tournaments"])
def test_the_api_refuses_it(api, organiser, text, path):
    answer = api(organiser)("POST", path, text)
    assert answer.status_code in (400, 422)
    assert not PYTHONS_WORDS.search(answer.text)
