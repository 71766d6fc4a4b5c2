"""A site that is set up wrongly says what to change."""

import pytest

from config.management.commands.serve import local_urls, network_addresses
from tests.fixtures.processes import free_port, manage
from tests.fixtures.sites import UNSET


@pytest.mark.parametrize(
    ("environment", "message"),
    [
        ({"TILTYARD_URL": "club.example.org"}, "TILTYARD_URL must be like https://"),
        ({"TILTYARD_URL": "https://example.org/club"}, "with no path"),
        ({"DATABASE_URL": "a:secret@127.0.0.1/b"}, "DATABASE_URL must be like postgres://"),
        ({"REDIS_URL": "127.0.0.1:{port}"}, "REDIS_URL must be like redis://"),
        ({"TILTYARD_CHANGE_LIMIT": "30,000"}, "must be like 30000, in digits alone"),
        ({"EMAIL_URL": "smtp://127.0.0.1"}, "Set TILTYARD_URL as well"),
        ({"DATABASE_URL": "postgres://a:secret@127.0.0.1:{port}/b"}, "database is not available"),
    ],
)
def test_a_wrong_setting_is_named_without_a_traceback(environment, message):
    environment = {name: value.format(port=free_port()) for name, value in environment.items()}
    outcome = manage("verify", environment=UNSET | environment)
    assert outcome.returncode == 1
    assert message in outcome.stderr
    assert "Traceback" not in outcome.stderr
    assert "secret" not in outcome.stderr


def test_a_site_open_to_the_network_names_the_addresses_for_phones_first():
    on_the_network = [f"http://{address}:80" for address in network_addresses()]
    assert local_urls("0.0.0.0", 80) == [*on_the_network, "http://localhost:80"]
    assert "http://127.0.0.1:80" not in on_the_network
    assert local_urls("::1", 80) == ["http://[::1]:80"]


def test_a_phone_may_use_any_address_that_the_venue_gives(client, db):
    assert client.get("/", headers={"Host": "192.168.1.20:8000"}).status_code == 200
