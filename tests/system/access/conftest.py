import pytest
from django.db import transaction

from tests.support.browsing import Guest
from tests.support.routes import Person
from tests.support.world import build_world


@pytest.fixture(scope="package")
def _guests(django_db_setup, django_db_blocker):
    """The world is built once, in a transaction that each test nests its own in."""
    with django_db_blocker.unblock(), transaction.atomic():
        world = build_world()
        yield {person: Guest(world, person) for person in Person}
        transaction.set_rollback(True)


@pytest.fixture
def guests(_guests, db):
    return _guests


@pytest.fixture
def world(guests):
    return guests[Person.VISITOR].world
