import pytest
from django.test import Client

from tests.support.visitor import Visitor


@pytest.fixture
def director(signed_in, organiser, clock):
    return Visitor(signed_in(organiser))


@pytest.fixture
def clerk(signed_in, scorer, clock):
    return Visitor(signed_in(scorer))


@pytest.fixture
def stranger(db, clock):
    return Visitor(Client())
