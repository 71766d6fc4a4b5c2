"""Going about the site as one person: following its links, and filling in its forms."""

import re
from dataclasses import dataclass
from functools import cache, cached_property, partial
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from django.db import connection, transaction
from django.test import Client, RequestFactory
from django.test.client import ClientHandler
from django.urls import resolve
from selectolax.lexbor import LexborHTMLParser

from accounts.models import Token
from tests.support.markup import forms_in
from tests.support.routes import Person, routes

_WRITE = re.compile(r'(?:INSERT.*? INTO|UPDATE|DELETE FROM) "(\w+)"')
_BOOKKEEPING = ("axes_", "core_receipt", "django_session", "accounts_token")


@dataclass
class Answer:
    address: str
    status: int
    headers: dict
    text: str
    writes: list[str]  # What the request changed in the database: statements and their values.

    @property
    def is_denied(self):
        asks_who = re.match(r"/(sign-in|admin/login)/\?next=", self.headers.get("Location", ""))
        return self.status in (401, 403, 404) or bool(asks_who)

    @property
    def is_page(self):
        return self.headers["Content-Type"].startswith("text/html")

    @cached_property
    def tree(self):
        return LexborHTMLParser(self.text if self.is_page else "")

    @property
    def links(self):
        for node in self.tree.css("a[href], [hx-get]"):
            link = urljoin(
                self.address, node.attributes.get("href") or node.attributes.get("hx-get")
            )
            if link.startswith("/") and not link.startswith(("//", "/admin/", "/static/")):
                yield link.partition("#")[0]

    @property
    def forms(self):
        return forms_in(self.tree, self.address)


class QuickClient(RequestFactory):
    """Django's test client, less its copy of every template's context, which is slow to make."""

    handler = None

    def request(self, **request):
        self.handler = self.handler or ClientHandler(enforce_csrf_checks=False)
        return self.handler(self._base_environ(**request))


class Guest:
    """One person, signed in to both the pages and the API. Nothing that they do lasts."""

    def __init__(self, world, person):
        self.world, self.person = world, person
        client, headers = Client(), {}
        if account := world.accounts.get(person):
            client.force_login(account, "django.contrib.auth.backends.ModelBackend")
            headers["Authorization"] = f"Bearer {Token.issue(account, 'Test')}"
        self._client = QuickClient(headers=headers)
        self._client.cookies = client.cookies
        self.look_at = cache(partial(self.ask, "GET"))

    def ask(self, method, address, data=None):
        writes, savepoints = [], {}

        def watch(execute, sql, values, *rest):
            if sql.startswith("SAVEPOINT"):
                savepoints[sql] = len(writes)
            elif sql.startswith("ROLLBACK TO"):
                del writes[savepoints[sql.removeprefix("ROLLBACK TO ")] :]
            elif (found := _WRITE.match(sql)) and not found[1].startswith(_BOOKKEEPING):
                writes.append(f"{sql} {values}")
            return execute(sql, values, *rest)

        options = {}
        if address.startswith("/api/"):
            options["content_type"] = "application/json"
        elif method == "POST" and not any(
            hasattr(value, "read") for value in (data or {}).values()
        ):
            # As a browser sends it, and much quicker to parse than the client's multipart.
            options["content_type"] = "application/x-www-form-urlencoded"
            data = urlencode(data or {}, doseq=True)
        with transaction.atomic(), connection.execute_wrapper(watch):
            response = getattr(self._client, method.lower())(address, data, **options)
            text = response.getvalue().decode(errors="replace")
            transaction.set_rollback(True)
        return Answer(address, response.status_code, dict(response.headers), text, writes)

    def send(self, form, changes=None):
        return self.ask(form.method, form.action, form.values() | (changes or {}))

    @cached_property
    def pages(self):
        return self.walk({route.name for route in routes()})

    def walk(self, names):
        """The named routes that are open to them. The owner sees every row and kind of link."""
        is_thorough = self.person == Person.OWNER
        waiting = [
            address
            for route in routes()
            if route.name in names
            if "GET" in route.methods and not route.is_admin and route.admits(self.person, "GET")
            for address in route.addresses(self.world.keys)[: None if is_thorough else 1]
        ]
        asked = set()
        for address in waiting:
            for link in self.look_at(address).links if is_thorough else ():
                questions = {(route_of(link), name) for name, _ in parse_qsl(urlsplit(link).query)}
                if route_of(link) in names and questions - asked:
                    asked |= questions
                    waiting.append(link)
        return [page for page in map(self.look_at, waiting) if page.status != 405]

    @cached_property
    def forms(self):
        found = {}
        for page in self.pages:
            for form in page.forms:
                found.setdefault(kind_of(form), form)
        return list(found.values())


@cache
def route_of(address):
    return resolve(urlsplit(address).path).view_name


def kind_of(form):
    """The same for forms that differ only in the row that they are about."""
    names = {re.sub(r"\d+", "", field.attributes["name"]) for field in form.fields}
    buttons = (re.sub(r"\d+", "", f"{name}={value}") for name, value in form.pressed.items())
    return form.method, route_of(form.action), frozenset(names), *buttons
