"""A browser without scripts: it sends just what a page's own forms would send."""

from urllib.parse import urljoin

from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from tests.support.markup import forms_in, text_of, value_of


class Visitor:
    def __init__(self, client):
        self.client, self.path = client, "/"

    def open(self, where, row=None, **query):
        """Go to a row's own page, or to a named page of a row."""
        path = reverse(where, args=[getattr(row, "slug", row.pk)]) if row else None
        return self.go(path or where.get_absolute_url(), query)

    def go(self, address, query=None):
        return self._arrive(self.client.get(urljoin(self.path, address), query, follow=True))

    def press(self, label, nth=0, **typed):
        """Fill in the form of a button and send it. In a field's name, `__` stands for a hyphen."""
        form = [form for form in forms_in(self.main, self.path) if form.label == label][nth]
        typed = {name.replace("__", "-"): value for name, value in typed.items()}
        assert typed.keys() <= {field.attributes["name"] for field in form.fields}
        self._sent = form.action, form.values() | typed
        return self.send_again()

    def send_again(self):
        headers = {"Referer": f"http://testserver{self.path}"}
        answer = self.client.post(*self._sent, headers=headers)
        return self.go(answer["Location"]) if "Location" in answer else self._arrive(answer)

    def confirm(self):
        return self.press("Yes, go ahead")

    @property
    def text(self):
        return text_of(self.main)

    @property
    def buttons(self):
        return [form.label for form in forms_in(self.main, self.path) if form.label]

    @property
    def links(self):
        return {text_of(link): link.attributes["href"] for link in self.main.css("a")}

    def marked(self, css_class, *tags):
        """The text of each of these elements that has this class."""
        return [text_of(node) for node in self.main.css(f".{css_class}") if node.tag in tags]

    @property
    def errors(self):
        return self.marked("errorlist", "ul", "p")

    def field(self, name):
        return value_of(self.main.css_first(f'[name="{name}"]'))

    def _arrive(self, response):
        self.status, self.path = response.status_code, response.wsgi_request.get_full_path()
        [self.main] = LexborHTMLParser(response.text).css("main")
        return self
