"""A browser without scripts: it sends just what a page's own forms would send."""

from urllib.parse import urljoin

from django.test.html import parse_html
from django.urls import reverse


def text_of(element):
    if isinstance(element, str):
        return element
    return " ".join(filter(None, map(text_of, element.children)))


def inside(element, *tags):
    for child in element.children:
        if not isinstance(child, str):
            yield from [child] if child.name in tags else []
            yield from inside(child, *tags)


def attributes(element):
    return {name: value or "" for name, value in element.attributes}


def _value(control):
    given = attributes(control)
    if control.name == "textarea":
        return text_of(control)
    if control.name == "select":
        options = [attributes(option) for option in inside(control, "option")]
        return next((option for option in options if "selected" in option), options[0])["value"]
    if given.get("type") in ("checkbox", "radio"):
        return given.get("value", "on") if "checked" in given else None
    return given.get("value", "")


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
        form, button = [pair for pair in self._buttons() if self._label(pair[1]) == label][nth]
        data = {}
        for control in inside(form, "input", "select", "textarea"):
            values = data.setdefault(attributes(control)["name"], [])
            values += [value for value in [_value(control)] if value is not None]
        typed = {name.replace("__", "-"): value for name, value in typed.items()}
        assert typed.keys() <= data.keys(), "The form has no such field."
        if "name" in (pressed := attributes(button)):
            typed[pressed["name"]] = pressed.get("value", "")
        action = urljoin(self.path, attributes(form).get("action", ""))
        self._sent = action, data | typed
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
        return [self._label(button) for _, button in self._buttons()]

    @property
    def links(self):
        return {text_of(link): attributes(link)["href"] for link in inside(self.main, "a")}

    def marked(self, css_class, *tags):
        """The text of each of these elements that has this class."""
        found = inside(self.main, *tags)
        return [text_of(e) for e in found if css_class in attributes(e).get("class", "").split()]

    @property
    def errors(self):
        return self.marked("errorlist", "ul", "p")

    def field(self, name):
        controls = inside(self.main, "input", "select", "textarea")
        return next(_value(c) for c in controls if attributes(c)["name"] == name)

    def _arrive(self, response):
        self.status, self.path = response.status_code, response.wsgi_request.get_full_path()
        [self.main] = inside(parse_html(response.text), "main")
        return self

    def _buttons(self):
        forms = list(inside(self.main, "form"))
        by_id = {attributes(form).get("id"): form for form in forms}
        yield from ((form, button) for form in forms for button in inside(form, "button"))
        for button in inside(self.main, "button"):
            if owner := attributes(button).get("form"):
                yield by_id[owner], button

    @staticmethod
    def _label(button):
        return attributes(button).get("aria-label") or text_of(button)
