"""A discipline's rating settings, seasons and tiers in the league archive."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from core.rows import validate
from ratings.models import RatingSettings
from ratings.services.seasons import start_season
from ratings.services.settings import CHOICES, DRAW_PROBABILITY, refuse_ruling_out_draws
from ratings.services.tiers import set_tiers
from ratings.systems import SYSTEMS, TrueSkill
from tournaments.exchange.archive.document import Many, Moment, Name, Text
from tournaments.exchange.archive.files import look_up
from tournaments.models import Discipline
from tournaments.services.archives.exporting import record_of
from tournaments.services.archives.sections import Contents, Section, Step


@dataclass(frozen=True)
class SeasonRecord:
    name: Name
    starts_at: Moment
    keep: float


@dataclass(frozen=True)
class TierRecord:
    system: Text
    name: Name
    floor: float


@dataclass(frozen=True)
class RatingsRecord:
    discipline: Text
    ranking: Text
    forecasting: Text
    least_matches: int
    most_days_away: int
    # Defaults too, so that the ratings stay the same on a site whose defaults differ.
    parameters: dict[Text, dict[Text, float]]
    seasons: Many[SeasonRecord]
    tiers: Many[TierRecord]


def export(contents: Contents) -> Iterator[RatingsRecord]:
    for slug, discipline in contents.disciplines.items():
        stored = RatingSettings.objects.filter(discipline=discipline).first() or RatingSettings()
        yield record_of(
            stored,
            RatingsRecord,
            discipline=slug,
            parameters={
                key: kind(**stored.parameters.get(key, {})).values()
                for key, kind in SYSTEMS.items()
            },
            seasons=[record_of(season, SeasonRecord) for season in discipline.seasons.all()],
            tiers=[record_of(t, TierRecord) for t in discipline.tiers.order_by("system", "-floor")],
        )


def restore(record: RatingsRecord, contents: Contents, step: Step) -> None:
    discipline = look_up(contents.disciplines, record.discipline, "discipline")
    stored = _settings(discipline, record)
    tiers = defaultdict(list)
    for tier in record.tiers:
        tiers[look_up(SYSTEMS, tier.system, "rating system")].append((tier.name, tier.floor))
    with step():
        validate(stored)
        stored.save()
        for season in record.seasons:
            start_season(discipline, **asdict(season))
        for kind, floors in tiers.items():
            set_tiers(discipline, kind(), floors)


def _settings(discipline: Discipline, record: RatingsRecord) -> RatingSettings:
    """Not through `configure`, which would drop what was chosen for a system that is off."""
    stored = RatingSettings(discipline=discipline, **{n: getattr(record, n) for n in CHOICES})
    for key, values in record.parameters.items():
        defaults = look_up(SYSTEMS, key, "rating system")()
        chosen = defaults.changed(values).values()
        stored.parameters[key] = dict(chosen.items() - defaults.values().items())
    if stored.parameters.get(TrueSkill.key, {}).get("draw_probability") == 0:
        refuse_ruling_out_draws(discipline, {DRAW_PROBABILITY: 0})
    return stored


SECTION = Section("ratings", RatingsRecord, export, restore)
