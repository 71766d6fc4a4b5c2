import json
import pickle
from datetime import UTC, date, datetime, time

import numpy as np
import pytest
from django.utils import translation

from core import messages
from core.errors import Refusal
from core.messages import MessageDecoder, MessageEncoder, ngettext, pgettext
from core.messages import gettext as _

# Django's own catalogues have these.
REQUIRED = "This field is required."
FORMS = ("Please submit at most %(num)d form.", "Please submit at most %(num)d forms.")


def stored(value):
    return json.loads(json.dumps(value, cls=MessageEncoder), cls=MessageDecoder)


def test_a_stored_message_is_worded_in_its_readers_language():
    texts = stored(
        [
            _(REQUIRED),
            ngettext(*FORMS, 2) % {"num": 2},
            pgettext("alt. month", "March"),
            _("%(count)s %(score)s %(inner)s") % {"count": 1200, "score": 2.5, "inner": _("Yes")},
            REQUIRED,
        ]
    )
    assert texts == [REQUIRED, FORMS[1] % {"num": 2}, "March", "1,200 2.5 Yes", REQUIRED]
    with translation.override("de"):
        assert texts[0] == translation.gettext(REQUIRED) != REQUIRED
        assert texts[1] == translation.ngettext(*FORMS, 2) % {"num": 2}
        assert texts[2:] == ["März", "1.200 2,5 Ja", REQUIRED]


def test_values_are_kept_as_json_can_hold_them():
    values = {"row": np.int64(1200), "names": ("Ana", ValueError("Ben")), "cell": "100%"}
    message = _("Row %(row)d: %(names)s, %(cell)s") % values
    assert stored(message) == pickle.loads(pickle.dumps(message)) == "Row 1200: Ana, Ben, 100%"


def test_dates_and_times_are_written_as_the_reader_writes_them():
    values = {"days": [date(2024, 3, 9), datetime(2024, 5, 1, 8, tzinfo=UTC)], "time": time(19, 30)}
    message = stored(messages.map_values(_("%(days)s, %(time)s") % values, str.upper))
    assert message == "9 Mar 2024, 1 May 2024, 19:30"
    with translation.override("de"):
        assert message == "9. März 2024, 1. Mai 2024, 19:30"


@pytest.mark.parametrize(
    ("items", "text"), [("", ""), ("a", "a"), ("ab", "a and b"), ("abc", "a, b and c")]
)
def test_lists(items, text):
    assert stored(messages.and_list(items)) == text
    assert stored(messages.or_list(items)) == text.replace("and", "or")


def test_a_refusals_lines_stay_translatable():
    text = stored(Refusal(_("No"), details=[_("Yes"), "5%"]).full_text)
    with translation.override("de"):
        assert text == "Nein\n  Ja\n  5%"
    assert messages.join(" ", []) == ""


def test_mapping_reaches_values_and_leaves_msgids():
    message = _("Ana: %(names)s") % {"names": ["Ana", _("%(name)s") % {"name": "Ana"}, 3]}
    assert messages.map_values(message, str.upper) == "Ana: ANA, ANA, 3"


def test_other_data_is_not_taken_for_a_message():
    rows = [{"msgid": "a"}, {"msgid": "a", "values": "b"}, {"msgid": "a", "values": {}, "c": 1}]
    assert stored(rows) == rows
