"""Courts were names typed into tournaments and fixtures, and become rows of the league."""

import unicodedata

from django.db import migrations


def _key(name):
    """Names that differed only by their letter case were already one court."""
    return unicodedata.normalize("NFD", name).casefold()


def store_courts(apps, schema_editor):
    courts = apps.get_model("leagues.Court").objects
    links = apps.get_model("tournaments.TournamentCourt").objects
    fixtures = apps.get_model("tournaments.Fixture").objects.exclude(typed_court="")
    made = {}

    def court_named(league_id, name):
        if (league_id, _key(name)) not in made:
            made[league_id, _key(name)] = courts.create(league_id=league_id, name=name[:40])
        return made[league_id, _key(name)]

    tournaments = apps.get_model("tournaments.Tournament").objects.order_by("pk")
    for pk, league_id, names in tournaments.values_list("pk", "league", "courts"):
        # Anonymising can have left two with one name.
        for court in dict.fromkeys(court_named(league_id, name) for name in names):
            links.create(tournament_id=pk, court=court)
    typed = fixtures.order_by().values_list("tournament__league", "typed_court").distinct()
    for league_id, name in sorted(typed):
        named = fixtures.filter(tournament__league=league_id, typed_court=name)
        named.update(court=court_named(league_id, name))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0014_court_rows")]

    operations = [migrations.RunPython(store_courts, migrations.RunPython.noop)]
