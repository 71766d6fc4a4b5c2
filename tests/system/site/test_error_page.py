import pytest
from django.db import OperationalError
from django.test import Client


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        (ValueError("a bug"), 500, "Something went wrong"),
        (OperationalError("database is locked"), 503, "The site cannot do that just now"),
    ],
)
def test_a_fault_gets_a_page_that_explains_it(db, monkeypatch, fault, status, words):
    def fail(*arguments):
        raise fault

    monkeypatch.setattr("core.views.render", fail)
    answer = Client(raise_request_exception=False).get("/about/")
    assert answer.status_code == status
    assert words in answer.text
