import pytest


@pytest.fixture
def settled(client, run_jobs):
    """`settled(path)` is a page once its jobs have run, as seen by a visitor or `by` someone."""

    def get(path, by=client):
        by.get(path)
        run_jobs()
        return by.get(path)

    return get


@pytest.fixture
def titles(settled):
    """`titles(cup)` is everyone's title chance by name, from the API."""

    def get(cup, query=""):
        answer = settled(f"/api/v1/tournaments/{cup.tournament.pk}/forecast{query}")
        assert answer.status_code == 200, answer.text
        return {entrant["name"]: entrant["title"] for entrant in answer.json()["entrants"]}

    return get
