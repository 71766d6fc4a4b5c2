import pytest

from notifications.courier import send_due
from notifications.forms import TelegramForm
from notifications.models import Channel, Delivery
from tests.support.receivers import deliver_all

LIST = "/l/club/channels/"


@pytest.fixture
def client(organiser, signed_in):
    return signed_in(organiser)


def test_a_new_chat_is_sent_a_test_and_its_address_is_never_shown(client, receiver):
    sent = {"slack": "", "url": f" {receiver.url} ", "topics": ["podiums"]}
    assert "Waiting" in client.post(LIST, sent, follow=True).text
    send_due()
    assert receiver.received[0].json["text"] == "The Club will post its news here."
    pages = [LIST, f"/channels/{Channel.objects.get().pk}/", "/l/club/log/"]
    answers = list(map(client.get, pages))
    assert "Delivered" in answers[1].text
    assert [(each.status_code, "hush" in each.text) for each in answers] == [(200, False)] * 3
    assert "posts to that chat already" in client.post(LIST, sent).text


def test_a_webhooks_secret_is_shown_once(client, receiver):
    page = client.post(LIST, {"webhook": "", "url": receiver.url})
    channel = Channel.objects.get()
    assert channel.secret in page.text
    assert channel.secret not in client.get(f"/channels/{channel.pk}/").text


def test_testing_sending_again_switching_off_and_removing(client, receiver):
    client.post(LIST, {"webhook": "", "url": receiver.url})
    change = f"/channels/{Channel.objects.get().pk}/change/"
    client.post(change, {"act": "test"}), client.post(change, {"act": "test"})
    send_due()
    again = f"/deliveries/{Delivery.objects.get().pk}/again/"
    client.post(again)
    deliver_all()
    assert [each.json["type"] for each in receiver.received] == ["test", "test"]
    assert "An organiser switched it off." in client.post(change, {"act": "off"}, follow=True).text
    assert client.post(again).status_code == 409
    client.post(change, {"act": "remove", "confirm": "yes"})
    assert not Channel.objects.exists()


def test_topics_can_be_changed(client, receiver):
    client.post(LIST, {"discord": "", "url": receiver.url, "topics": ["podiums"]})
    client.post(f"/channels/{Channel.objects.get().pk}/", {"topics": ["results", "calls"]})
    assert Channel.objects.get().topics == ["calls", "results"]


def test_a_bots_token_makes_its_address():
    form = TelegramForm({"bot_token": " 12:a-B ", "chat_id": "@club", "topics": ["calls"]})
    assert form.is_valid()
    assert form.cleaned_data["url"] == "https://api.telegram.org/bot12:a-B/sendMessage"
