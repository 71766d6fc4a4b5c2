"""A page that is opened now and sent later, as in a browser tab that was left open."""

from selectolax.lexbor import LexborHTMLParser

from tests.support.markup import forms_in, text_of


class Tab:
    def __init__(self, client, address):
        self.client = client
        self._show(client.get(address, follow=True))

    def form(self, button, nth=0):
        """The form of the button with this label, or else with this name."""
        forms = forms_in(self.tree, self.address)
        return [form for form in forms if button in (form.label, *form.pressed)][nth]

    def press(self, button, typed=None, nth=0):
        """Send a form with these changes, of which None unticks a box, and follow a redirect."""
        form = self.form(button, nth)
        sent = {name: v for name, v in (form.values() | (typed or {})).items() if v is not None}
        return self._show(self.client.post(form.action, sent, follow=True))

    def confirm(self):
        return self.press("confirm")

    @property
    def text(self):
        return text_of(self.tree.body)

    def _show(self, response):
        self.status, self.address = response.status_code, response.wsgi_request.get_full_path()
        self.tree = LexborHTMLParser(response.text)
        return self
