import pytest
from django.utils import translation

from core.errors import Refusal
from core.messages import Message
from core.messages import gettext as _
from jobs.models import Job, Queue
from jobs.queue import task
from tests.support.migrations import rerun

pytestmark = pytest.mark.django_db


# Django's own catalogues have these words.
@task("tests.refuse", Queue.LONG, "Refuse")
def refuse(run):
    run.progress(1, 1, _("Yes"))
    raise Refusal(_("No"), details=[_("%(count)s") % {"count": 1200}, "As typed"])


def test_a_note_and_an_error_are_worded_for_their_reader(run_jobs):
    refuse.enqueue()
    run_jobs()
    job = Job.objects.get()
    assert (job.note, job.error) == ("Yes", "No\n  1,200\n  As typed")
    with translation.override("de"):
        assert (job.note, job.error) == ("Ja", "Nein\n  1.200\n  As typed")


def test_a_result_may_be_a_message():
    Job.objects.create(result=_("Yes"))
    assert Job.objects.get().result.msgid == "Yes"


@pytest.mark.parametrize("text", ["", "No", '{"msgid": "No"', '{"msgid": 1}'])
def test_plain_text_stays_as_it_is(text):
    Job.objects.create(error=text)
    assert repr(Job.objects.get().error) == repr(text)


def test_released_sentences_become_messages():
    Job.objects.create(note="Saving", error="There is no round left to pair.")
    Job.objects.create(note="Turn 3", error="Out of memory")
    rerun("jobs", "0002_messages", "make_translatable")
    known, other = Job.objects.order_by("pk").values_list("note", "error")
    assert known == ("Saving", "There is no round left to pair.")
    assert other == ("Turn 3", "Out of memory")
    assert [type(text) for text in known + other] == [Message, Message, str, str]
