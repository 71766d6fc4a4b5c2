"""Two hosts that share no disk, started together on an empty database behind an HTTPS proxy."""

import re
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.support.leagues import PASSWORD
from tests.support.processes import wait_for

PUBLIC = "https://club.example.org"


class Proxy:
    """A browser's requests as a proxy passes them on, to each host in turn."""

    def __init__(self, hosts):
        self.hosts, self.cookies = list(hosts), SimpleCookie()

    def send(self, path, form=None, **headers):
        self.hosts.reverse()
        headers["Cookie"] = "; ".join(f"{c.key}={c.value}" for c in self.cookies.values())
        if form is not None:
            headers |= {"Origin": PUBLIC, "Content-Type": "application/x-www-form-urlencoded"}
            form = urlencode(form | {"csrfmiddlewaretoken": self.cookies["csrftoken"].value})
        answer = self.hosts[0].request("POST" if form else "GET", path, form, headers)
        for cookie in answer.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return answer


def test_two_hosts_are_one_site(empty_database_url, host, redis_url):
    shared = {"DATABASE_URL": empty_database_url, "REDIS_URL": redis_url, "TILTYARD_URL": PUBLIC}
    north, south = (host(name, wait=False, **shared) for name in ("north", "south"))
    wait_for(lambda: north.is_up() and south.is_up(), seconds=300)
    assert north.setup_link == south.setup_link

    proxy, setup = Proxy([north, south]), north.setup_link.removeprefix(PUBLIC)
    assert "max-age" in proxy.send(setup).headers["Strict-Transport-Security"]
    owner = {"username": "owner", "password1": PASSWORD, "password2": PASSWORD}
    assert proxy.send(setup, owner).status == 302
    assert proxy.cookies["sessionid"]["secure"]
    wait_for(lambda: proxy.send("/site/jobs/").text.count("2 workers") == 2)
    link = proxy.send("/site/accounts/1/reset-link/", {}).text
    assert re.search(rf"<code>{PUBLIC}/password/", link)

    assert proxy.send("/", Host="club.example.org").status == 200
    assert proxy.send("/", Host="elsewhere.example.org").status == 400
    assert (
        proxy.send("/about/", **{"X-Forwarded-Proto": "http"}).headers["Location"]
        == f"{PUBLIC}/about/"
    )

    def sign_in(password, forwarded_for):
        form = {"username": "owner", "password": password}
        return proxy.send("/sign-in/", form, **{"X-Forwarded-For": forwarded_for}).status

    assert [sign_in("wrong", f"192.0.2.{n}, 198.51.100.1") for n in range(5)][-1] == 429
    assert sign_in(PASSWORD, "198.51.100.2") == 302

    check = north.run("check", "--deploy", "--fail-level", "WARNING")
    assert check.returncode == 0, check.stderr
    assert "Traceback" not in north.log.read_text() + south.log.read_text()
