import pytest
from django.contrib.auth.models import User

from simulator.battles.services.scenarios import create_scenario
from simulator.models import BattleRun
from tests.simulator.battles.scenarios import case


@pytest.fixture
def designer(db):
    return User.objects.create_user("designer")


@pytest.fixture
def browser(designer, signed_in):
    return signed_in(designer)


@pytest.fixture
def skirmish(designer):
    return create_scenario(designer, case("skirmish"))


@pytest.fixture
def ask(browser):
    """`ask("titan", "search", keep=1)` starts a run from the scenario's page, and gives it."""

    def start(key, method, **fields):
        response = browser.post(f"/battles/{key}/?method={method}", fields)
        assert response.status_code == 302, response.context["form"].errors
        return BattleRun.objects.first()

    return start
