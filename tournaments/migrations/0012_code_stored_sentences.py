"""Turn the English titles and reasons of fixtures, and their names in activity, into codes."""

import re

from django.db import migrations

TITLES = {
    "Round {}": "round",
    "Quarter-finals": "quarter_finals",
    "Semi-finals": "semi_finals",
    "Third place": "third_place",
    "Final": "final",
    "Winners' round {}": "winners_round",
    "Winners' semi-finals": "winners_semi_finals",
    "Winners' final": "winners_final",
    "Losers' round {}": "losers_round",
    "Losers' semi-final": "losers_semi_final",
    "Losers' final": "losers_final",
    "Grand final": "grand_final",
    "Second final": "second_final",
}
REASONS = {
    "top_half_meets_bottom": ("The top half of the seeds meets the bottom half."),
    "level": ("Both have <points> point(s), and they have not met."),
    "level_rematch": (
        "Both have <points> point(s). They have been paired before, but this round cannot avoid "
        "a rematch."
    ),
    "uneven_rematch": (
        "<points> point(s) against <other>. They have been paired before, but this round cannot "
        "avoid a rematch."
    ),
    "paired_down": (
        "<points> point(s) against <other>: an odd number have <higher> or more, so one is "
        "paired down."
    ),
    "avoids_rematch": ("<points> point(s) against <other>: closer scores would force a rematch."),
    "sides_as_due": ("Each gets the side that they were due."),
    "side_to_higher_placed": ("Both were due the same side, which goes to the higher placed."),
    "side_to_more_owed": ("Both were due the same side, which goes to the one owed it more."),
    "first_bye": (
        "The field is odd, and <points> point(s) is the lowest score of those who have had no bye."
    ),
    "first_bye_avoids_rematch": (
        "The field is odd, and <points> point(s) is the lowest score of those who have had no "
        "bye and can sit out without forcing a rematch."
    ),
    "further_bye": (
        "The field is odd, and <points> point(s) is the lowest score of those with the fewest byes."
    ),
    "further_bye_avoids_rematch": (
        "The field is odd, and <points> point(s) is the lowest score of those with the fewest "
        "byes and can sit out without forcing a rematch."
    ),
    "dutch_level": ("FIDE Dutch: both are in the score group on <points> point(s)."),
    "dutch_float": (
        "FIDE Dutch: <points> point(s) against <other>, as the higher score floats down."
    ),
    "dutch_bye": (
        "FIDE Dutch: the bye goes to the lowest score that may have it, <points> point(s)."
    ),
    "no_legal_pairing": ("FIDE’s rules allow no pairing of this round, so this is the nearest."),
    "requested_bye": ("Asked to sit this round out."),
    "set_by_hand": ("Set by the organiser."),
    "left_over": ("Left over when the field changed."),
    "outdated": ("Paired before a result or a setting was changed."),
    "met_already": ("They have met already, in round <round>."),
    "had_bye_already": ("Has had a bye already, in round <round>."),
}


def pattern_of(sentence):
    pattern = re.escape(sentence).replace(re.escape("(s)"), "s?")
    return re.compile(re.sub(r"<(\w+)>", r"(?P<\1>[0-9]+(?:\\.[0-9]+)?)", pattern) + "(?: |$)")


PATTERNS = {code: pattern_of(sentence) for code, sentence in REASONS.items()}


def read_title(text, round_number):
    return next((code for title, code in TITLES.items() if title.format(round_number) == text), "")


def read_reasons(text):
    """Return the codes of the leading sentences, and the rest of the text."""
    for code, pattern in PATTERNS.items():
        if found := pattern.match(text):
            values = {name: float(number) for name, number in found.groupdict().items()}
            values.pop("higher", None)
            if "round" in values:
                values["round"] = int(values["round"])
            reasons, rest = read_reasons(text[found.end() :])
            return [{"code": code} | values, *reasons], rest
    return [], text


def read_fixture_name(name):
    found = re.fullmatch(r"(.+?(?: ([0-9]+))?), (?:bye|match ([1-9][0-9]*))", name)
    round_number = int(found[2] or 0) if found else 0
    if not (found and (code := read_title(found[1], round_number))):
        return name
    match_number = int(found[3]) if found[3] else None
    return {"title": code, "round_number": round_number, "match_number": match_number}


def code_fixtures(apps, schema_editor):
    fixtures = apps.get_model("tournaments", "Fixture").objects.order_by()
    for text, round_number in list(fixtures.values_list("title_text", "round").distinct()):
        if code := read_title(text, round_number):
            same = fixtures.filter(title_text=text, round=round_number)
            same.update(title_code=code, title_text="")
    for text in list(fixtures.values_list("reason_text", flat=True).distinct()):
        reasons, rest = read_reasons(text)
        if reasons:
            fixtures.filter(reason_text=text, reasons=[]).update(reasons=reasons, reason_text=rest)


def code_activity(apps, schema_editor):
    activity = apps.get_model("leagues", "Activity").objects.order_by()
    for column in ("before", "after"):
        named = activity.filter(**{f"{column}__has_key": "fixture"})
        for pk, state in list(named.values_list("pk", column)):
            if isinstance(state["fixture"], str):
                coded = state | {"fixture": read_fixture_name(state["fixture"])}
                activity.filter(pk=pk).update(**{column: coded})


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0003_code_stored_sentences"),
        ("tournaments", "0011_fixture_codes"),
    ]

    operations = [
        migrations.RunPython(code_fixtures),
        migrations.RunPython(code_activity),
    ]
