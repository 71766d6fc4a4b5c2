import re
from ast import literal_eval

from django.db import migrations

CODES = {
    "changed the league's settings": "league.changed",
    "added a discipline": "discipline.added",
    "changed a discipline": "discipline.changed",
    "removed a discipline": "discipline.removed",
    "made an invitation link": "invitation.made",
    "withdrew an invitation link": "invitation.withdrawn",
    "renewed invitation links": "invitations.renewed",
    "joined the league": "member.joined",
    "changed a member's role": "member.role_changed",
    "removed a member": "member.removed",
    "approved a claim to": "claim.approved",
    "declined a claim to": "claim.declined",
    "added a player": "player.added",
    "renamed a player": "player.renamed",
    "retired a player": "player.retired",
    "brought back a player": "player.brought_back",
    "released a player": "player.released",
    "merged a player into": "player.merged",
    "anonymised a player": "player.anonymised",
    "set a starting rating": "starting_rating.set",
    "recorded a match": "match.recorded",
    "corrected a match": "match.corrected",
    "voided a match": "match.voided",
    "restored a match": "match.restored",
    "created a tournament": "tournament.created",
    "changed a tournament": "tournament.changed",
    "changed a tournament's format": "tournament.format_changed",
    "started a tournament": "tournament.started",
    "reset a tournament": "tournament.reset",
    "deleted a tournament": "tournament.deleted",
    "replaced a sign-up link": "sign_up_link.replaced",
    "added an entrant": "entrant.added",
    "added entrants": "entrants.added",
    "admitted an entrant": "entrant.admitted",
    "removed an entrant": "entrant.removed",
    "brought back an entrant": "entrant.brought_back",
    "withdrew an entrant": "entrant.withdrawn",
    "disqualified an entrant": "entrant.disqualified",
    "reinstated an entrant": "entrant.reinstated",
    "renamed a team": "entrant.renamed",
    "made a substitution": "player.substituted",
    "seeded a tournament by rating": "seeded.by_rating",
    "seeded a tournament at random": "seeded.at_random",
    "seeded a tournament by hand": "seeded.by_hand",
    "swapped two seeds": "seeds.swapped",
    "paired a round": "round.paired",
    "published a round": "round.published",
    "took back a round": "round.taken_back",
    "swapped two entrants in a draft": "draft.swapped",
    "discarded a draft": "draft.discarded",
    "gave a walkover": "result.walkover",
    "recorded a double forfeit": "result.double_forfeit",
    "corrected a result": "result.corrected",
    "cleared a result": "result.cleared",
    "changed the rating settings": "rating_settings.changed",
    "switched TrueSkill on": "trueskill.switched_on",
    "switched TrueSkill off": "trueskill.switched_off",
    "applied a tuning": "tuning.applied",
    "took back a tuning": "tuning.taken_back",
    "changed the tiers": "tiers.changed",
    "started a season": "season.started",
    "changed a season": "season.changed",
    "removed a season": "season.removed",
    "finished a club night": "club_night.finished",
    "reopened a club night": "club_night.reopened",
    "imported a tournament": "tournament.imported",
    "corrected a match from a file": "match.corrected_by_import",
    "undid a file's correction of a match": "match.correction_undone",
}
PATTERNS = {
    r"imported the league, with (?P<counts>.+)": "league.imported",
    r"imported (?P<counts>.+)": "file.imported",
    r"undid the import of (?P<counts>.+)": "import.undone",
    r"drew round (?P<round>\d+) of a club night": "club_night.drawn",
    r"redrew round (?P<round>\d+) of a club night": "club_night.redrawn",
    r"had the places of (?P<count>[\d,]+) match(?:es)? follow their scores": "places.reversed",
}
KINDS = {
    "player": "players",
    "match": "matches",
    "tournament": "tournaments",
    "correction": "corrections",
    "new player": "new_players",
    "starting rating": "starting_ratings",
}
ROLES = {"Player": 1, "Scorer": 2, "Organiser": 3}
FORMATS = {
    "Single elimination": "single_elimination",
    "Double elimination": "double_elimination",
    "Round robin": "round_robin",
    "Swiss": "swiss",
    "FIDE Dutch Swiss": "dutch",
    "Free-for-all heats": "heats",
}
# A tournament's settings were logged as Python prints them. These are not text.
PRINTED = [
    *("team_size", "sign_up_open", "cap", "needs_check_in", "players_report"),
    *("courts", "hide_odds", "is_rated", "weight"),
]
WITH_WORDED_DETAILS = [
    *("invitation.made", "invitation.withdrawn", "member.joined", "member.role_changed"),
    *("member.removed", "tournament.changed", "tournament.format_changed", "tiers.changed"),
]


def read_counts(summary):
    counts = {}
    for part in re.split(", | and ", summary):
        found = re.fullmatch(rf"([\d,]+) ({'|'.join(KINDS)})(?:e?s)?", part)
        if not found:
            return {"text": summary}
        counts[KINDS[found[2]]] = int(found[1].replace(",", ""))
    return counts


def read_sentence(sentence):
    if sentence in CODES:
        return CODES[sentence], {}
    for pattern, code in PATTERNS.items():
        if found := re.fullmatch(pattern, sentence):
            return code, {
                name: read_counts(text) if name == "counts" else int(text.replace(",", ""))
                for name, text in found.groupdict().items()
            }
    return "uncoded", {"text": sentence}


def read_detail(key, value):
    if key == "role":
        return ROLES.get(value, value)
    if key == "stages":
        return [FORMATS.get(label, label) for label in value]
    if key == "tiers":
        tiers = re.findall(r"(.+?) from (-?[\d.]+)(?:, |$)", value)
        if ", ".join(f"{name} from {low}" for name, low in tiers) == value:
            return [{"name": name, "low": float(low)} for name, low in tiers]
    if key in PRINTED or (key, value) == ("starts_at", "None"):
        try:
            return literal_eval(value)
        except (ValueError, SyntaxError):  # Anonymising has reworded it.
            return value
    return value


def code_sentences(apps, schema_editor):
    activity = apps.get_model("leagues", "Activity").objects.order_by()
    for sentence in list(activity.values_list("code", flat=True).distinct()):
        code, values = read_sentence(sentence)
        activity.filter(code=sentence).update(code=code, values=values)
    for entry in list(activity.filter(code__in=WITH_WORDED_DETAILS)):
        entry.before, entry.after = (
            {key: read_detail(key, value) for key, value in state.items()}
            for state in (entry.before, entry.after)
        )
        entry.save(update_fields=["before", "after"])
    imports = apps.get_model("leagues", "Import").objects.exclude(summary="")
    for pk, summary in list(imports.values_list("pk", "summary")):
        imports.filter(pk=pk).update(counts=read_counts(summary))


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_coded_activity")]

    operations = [migrations.RunPython(code_sentences)]
