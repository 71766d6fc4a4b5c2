"""Settings are read as they were given, and a wrong one says what to change."""

import runpy

import pytest

import config.settings
from config.management.commands.serve import local_urls, network_addresses
from tests.support.processes import free_port, manage
from tests.support.sites import UNSET


@pytest.mark.parametrize(
    ("environment", "message"),
    [
        ({"TILTYARD_URL": "club.example.org"}, "TILTYARD_URL must be like https://"),
        ({"TILTYARD_URL": "https://example.org/club"}, "with no path"),
        ({"DATABASE_URL": "a:secret@127.0.0.1/b"}, "DATABASE_URL must be like postgres://"),
        ({"REDIS_URL": "127.0.0.1:{port}"}, "REDIS_URL must be like redis://"),
        ({"TILTYARD_CHANGE_LIMIT": "30,000"}, "must be like 30000, in digits alone"),
        ({"TILTYARD_PROXY_NETWORKS": "the proxy"}, "must be like 192.0.2.7,10.0.0.0/8"),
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


def settings_in(monkeypatch, **environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    return runpy.run_path(config.settings.__file__)


def test_a_value_that_starts_with_a_dollar_is_used_as_it_is(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    read = settings_in(
        monkeypatch,
        TILTYARD_SECRET_KEY="$ecret",
        TILTYARD_DATA="$data",
        TILTYARD_URL="https://club.example.org",
        EMAIL_URL="smtp+tls://user:$word@127.0.0.1:587",
        EMAIL_FROM="$ender@example.org",
    )
    assert read["DATA_DIR"] == tmp_path.resolve() / "$data"
    assert (read["SECRET_KEY"], read["EMAIL_HOST_PASSWORD"]) == ("$ecret", "$word")
    assert read["DEFAULT_FROM_EMAIL"] == "$ender@example.org"


@pytest.fixture
def on_https(db, monkeypatch, settings):
    """`on_https()` gives this process the settings of a site behind an HTTPS proxy."""

    def apply(**environment):
        read = settings_in(monkeypatch, TILTYARD_URL="https://club.example.org", **environment)
        for name, value in read.items():
            if name.startswith(("MIDDLEWARE", "ALLOWED_HOSTS", "SECURE_", "PROXY_")):
                setattr(settings, name, value)

    return apply


@pytest.mark.parametrize("protocol", [{}, {"X-Forwarded-Proto": "http"}])
def test_a_load_balancer_may_ask_for_health_by_address(on_https, client, protocol):
    on_https()
    by_address = {"Host": "10.0.0.5:8000"} | protocol
    assert client.get("/healthz", headers=by_address).status_code == 200
    assert client.get("/about/", headers=by_address).status_code != 200


@pytest.mark.parametrize(
    ("peer", "proxies", "visitor"),
    [
        ("127.0.0.1", "", "198.51.100.2"),
        ("::ffff:10.0.0.5", "", "198.51.100.2"),
        ("192.0.2.7", "", "192.0.2.7"),
        ("192.0.2.7", "192.0.2.7, 2001:db8::/32", "198.51.100.2"),
        ("10.0.0.5", "192.0.2.7", "10.0.0.5"),
    ],
)
def test_only_a_proxy_may_name_the_visitors_address(on_https, client, peer, proxies, visitor):
    on_https(TILTYARD_PROXY_NETWORKS=proxies)
    headers = {"Host": "club.example.org", "X-Forwarded-For": "198.51.100.1, 198.51.100.2"}
    request = client.get("/about/", headers=headers, REMOTE_ADDR=peer).wsgi_request
    assert request.META["REMOTE_ADDR"] == visitor
