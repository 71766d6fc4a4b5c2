"""Finished seasons were judged by the settings in force, so those are what they now keep."""

from django.db import migrations


def record_endings(apps, schema_editor):
    is_off_for_all = apps.get_model("accounts.Site").objects.filter(offer_trueskill=False).exists()
    kept_start = apps.get_model("ratings.SeasonStartingRating")
    seasons = apps.get_model("ratings.Season").objects
    for discipline in apps.get_model("tournaments.Discipline").objects.filter(
        pk__in=seasons.values("discipline")
    ):
        is_off = is_off_for_all or not discipline.league.offer_trueskill
        rules = rules_of(apps, discipline, is_trueskill_off=is_off)
        starts = list(discipline.starting_ratings.values("player_id", "elo", "mu", "sigma"))
        for number, season in enumerate(seasons.filter(discipline=discipline)):
            # The play before the first season had no table, so it has no old rule to keep.
            season.settings_before = rules | {"lists_all_if_most_are_provisional": number == 0}
            season.save(update_fields=["settings_before"])
            kept_start.objects.bulk_create(kept_start(season=season, **each) for each in starts)


def rules_of(apps, discipline, *, is_trueskill_off):
    model = apps.get_model("ratings.RatingSettings")
    stored = model.objects.filter(discipline=discipline).first() or model()
    ranking, forecasting = (
        "glicko2" if key == "trueskill" and is_trueskill_off else key
        for key in (stored.ranking, stored.forecasting)
    )
    return {
        "ranking": ranking,
        "forecasting": forecasting,
        "least_matches": stored.least_matches,
        "parameters": stored.parameters,
    }


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("ratings", "0004_keep_what_seasons_ended_with")]

    operations = [migrations.RunPython(record_endings, migrations.RunPython.noop)]
