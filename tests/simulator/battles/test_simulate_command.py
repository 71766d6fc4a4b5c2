import json

import pytest
from django.core.management import CommandError

from tests.simulator.battles.scenarios import NAMES, case_file, expected

ANSWERS = [
    pytest.param(name, options, answer, id=f"{name} {options}")
    for name in NAMES
    for options, answer in expected(name).items()
]


@pytest.mark.parametrize(("name", "options", "answer"), ANSWERS)
def test_every_known_answer(command, name, options, answer):
    report = json.loads(command("simulate", case_file(name), *options.split(), "--json"))
    for field, value in answer.items():
        assert report[field] == (pytest.approx(value, rel=1e-9) if field == "win_chance" else value)


def test_a_sample_is_reported_in_numbers_with_its_interval(command):
    options = ["--method", "sample", "--battles", 30_000, "--seed", 7, "--json"]
    report = json.loads(command("simulate", "toll-bridge", *options))
    assert report["wins"] + report["losses"] + report["draws"] == report["battles"] == 30_000
    assert report["interval"][0] < report["win_chance"] < report["interval"][1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("titan --method search --keep 1", "29. Iron Man hits Thanos for 50, and Thanos falls"),
        ("titan --method exact", "Win chance, random: 1 in 12,523"),
        ("titan --method sample --battles 9 --tactics greedy weakest", "Battles: 9"),
    ],
)
def test_without_json_the_answer_is_in_words(command, arguments, words):
    assert words in command("simulate", *arguments.split())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nowhere.json --method exact", "No such file"),
        ("titan --method exact --keep 2", "--keep goes with --method search"),
        ("titan --method search --min-gain nan", "least gain"),
        ("titan --method sample --battles 0", "from 1 to"),
    ],
)
def test_a_senseless_request_is_refused(command, arguments, words):
    with pytest.raises(CommandError, match=words):
        command("simulate", *arguments.split())
