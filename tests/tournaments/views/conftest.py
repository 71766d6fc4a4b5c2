import pytest
from django.test import Client

from leagues.models import Role
from tests.support.visitor import Visitor


@pytest.fixture
def director(signed_in, organiser):
    return Visitor(signed_in(organiser))


@pytest.fixture
def clerk(signed_in, scorer):
    return Visitor(signed_in(scorer))


@pytest.fixture
def stranger(db):
    return lambda: Visitor(Client())


@pytest.fixture
def playing_as(league, member, signed_in):
    def sign_in(name):
        user = member(name.lower(), Role.PLAYER)
        league.players.filter(name=name).update(user=user)
        return Visitor(signed_in(user))

    return sign_in


@pytest.fixture
def swiss(cup):
    cup = cup(6, "swiss", rounds=3)
    cup.play_ready()
    return cup


@pytest.fixture
def draft(director, swiss):
    return director.open(swiss.tournament).press("Pair round 2")
