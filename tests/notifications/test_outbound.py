import ssl
from ipaddress import ip_network

import pytest
import trustme

from core.errors import Refusal
from notifications import outbound
from notifications.outbound import Unreachable, check_url, is_allowed, post
from tests.support.receivers import DRIP, HANG

NOT_PUBLIC = """
    127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1 192.0.0.100
    255.255.255.255 ::1 :: fe80::1 fe80::1%lo fc00::1 ff02::1 ::ffff:10.0.0.1 64:ff9b::a00:1
    2002:a00:1:: ::10.0.0.1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_not_allowed(address):
    assert not is_allowed(address)


def test_public_addresses_and_the_owners_networks_are_allowed(settings):
    settings.OUTBOUND_NETWORKS = [ip_network("10.1.0.0/16")]
    assert all(map(is_allowed, ["9.9.9.9", "2620:fe::fe", "10.1.2.3", "::ffff:10.1.2.3"]))
    assert not is_allowed("10.2.0.1")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_loopback_is_refused_by_any_name_when_added_and_when_sent_to(receiver, settings, host):
    settings.OUTBOUND_NETWORKS, url = [], receiver.url.replace("127.0.0.1", host)
    with pytest.raises(Refusal, match="private network"):
        check_url(url)
    with pytest.raises(Unreachable, match="private network"):
        post(url, b"{}", {})
    assert receiver.received == []


@pytest.mark.parametrize(
    "url",
    [
        *("", "localhost/hook", "ftp://localhost/", "http://", "http://[", "http://a..b/"),
        *("http://localhost:0/", "http://localhost:99999/", "http://localhost/\r\nA: b"),
    ],
)
def test_what_is_no_whole_address_is_refused(url):
    with pytest.raises(Refusal, match="whole address"):
        check_url(url)


def test_a_password_in_an_address_is_refused_since_it_would_not_be_sent():
    with pytest.raises(Refusal, match="without a user name"):
        check_url("http://ana:hush@localhost/")


def test_a_redirect_is_not_followed(receiver, new_receiver):
    other = new_receiver()
    receiver.answer(307, {"Location": other.url})
    assert post(receiver.url, b"{}", {}).status == 307
    assert other.received == []


def test_the_path_and_query_arrive_encoded(receiver):
    post(receiver.url.replace("/hook", "/Zoë") + "#end", b"{}", {})
    assert receiver.received[0].path == "/Zo%C3%AB?key=hush"


@pytest.mark.parametrize("manner", [HANG, DRIP])
def test_a_server_that_never_finishes_is_cut_off(receiver, monkeypatch, manner):
    monkeypatch.setattr(outbound, "DEADLINE_SECONDS", 0.3)
    receiver.answer(manner)
    with pytest.raises(Unreachable, match="No answer came"):
        post(receiver.url, b"{}", {})


def test_little_of_a_long_answer_is_read(receiver):
    receiver.answer(200, body="x" * 1_000_000)
    assert len(post(receiver.url, b"{}", {}).body) == outbound.MOST_BYTES_READ


def test_a_certificate_must_be_trusted_and_for_the_name(new_receiver, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("localhost").configure_cert(tls)
    by_number = new_receiver(tls).url
    by_name = by_number.replace("127.0.0.1", "localhost")
    with pytest.raises(Unreachable, match="certificate"):
        post(by_name, b"{}", {})
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    assert post(by_name, b"{}", {}).status == 200
    with pytest.raises(Unreachable, match="certificate"):
        post(by_number, b"{}", {})
