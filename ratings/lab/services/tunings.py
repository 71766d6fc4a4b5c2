"""Tuning a discipline's systems, putting the fitted values in force, and taking them back."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Max, Min
from django.utils import timezone

from core.errors import Conflict, NeedsConfirmation, Refusal
from core.messages import Text, ngettext
from core.messages import gettext as _
from core.read_transactions import read_transaction
from core.serialisation import dump
from jobs.attempts import Progress
from leagues.models import Discipline
from leagues.services.editing import edit_league
from ratings.activity import RatingActivity
from ratings.lab.rules.backtest import BacktestReport, backtest
from ratings.lab.rules.comparison import LEAST_MATCHES
from ratings.lab.services.backtests import first_scored, latest_applied
from ratings.leaderboards.rules.rank_changes import preview
from ratings.leaderboards.rules.ranking import PlayerRanking
from ratings.models import Tuning
from ratings.models.tunings import TuningFindings
from ratings.settings.services import configure, refuse_ruling_out_draws, settings_of
from ratings.snapshots.rules.replay import LoadedHistory
from ratings.snapshots.services.current import ratings_of
from ratings.snapshots.services.history import end_of_history, load_history, rated_matches
from ratings.systems import System, days

SHARE_TUNED_ON = 2 / 3
UNAPPLIED_KEPT = 5


class TuningChoice(NamedTuple):
    """What to take from a tuning."""

    tuned: Collection[str]
    ranking: str
    forecasting: str

    def values(self, report: BacktestReport) -> dict[str, Any]:
        return {"ranking": self.ranking, "forecasting": self.forecasting} | {
            f"{key}.{name}": value
            for key in self.tuned
            for name, value in report.fits[key].parameters.items()
        }


def check_enough_matches(discipline: Discipline, day: date | None) -> None:
    matches = rated_matches(discipline)
    count = matches.count()
    if count < LEAST_MATCHES:
        raise Refusal(
            ngettext(
                "Too few matches to tune on: it takes %(least)s, and there is %(count)s.",
                "Too few matches to tune on: it takes %(least)s, and there are %(count)s.",
                count,
            )
            % {"least": LEAST_MATCHES, "count": count}
        )
    if day is None:
        return
    first, last = (
        moment.astimezone(discipline.league.tzinfo).date()
        for moment in matches.aggregate(first=Min("played_at"), last=Max("played_at")).values()
    )
    if not first < day <= last:
        message = _("Leave matches on both sides of this day. They run from %(first)s to %(last)s.")
        raise Refusal(message % {"first": str(first), "last": str(last)}, field="day")


def delete_old_tunings(discipline: Discipline) -> None:
    unapplied = discipline.tunings.filter(applied_at=None)
    unapplied.filter(pk__in=list(unapplied.values_list("pk", flat=True)[UNAPPLIED_KEPT:])).delete()


def run_tuning(tuning: Tuning, day: date | None, progress: Progress) -> None:
    """Fit the systems to the matches before `day`, or to the earlier two thirds."""
    discipline = tuning.discipline
    progress(0, 1, _("Reading the matches"))
    with read_transaction():
        check_enough_matches(discipline, day)
        ratings, past = ratings_of(discipline), load_history(discipline)
        rules, now = ratings.qualifying, days(end_of_history(discipline).played_at)
        start = _split(discipline, past, day)
        scored_from = discipline.matches.get(pk=past.match_ids[start]).played_at
    settings = ratings.settings
    found = backtest(past.timeline, settings.predictors, start, progress)

    def board(system: System) -> PlayerRanking:
        return PlayerRanking.of(
            system, past.player_ids, past.timeline.replay(system)[0], now, rules
        )

    current = board(settings.systems[settings.ranking])
    tuned, untuned = (
        {
            key: preview(current, board(system))
            for key, system in systems.items()
            if isinstance(system, System)
        }
        for systems in (found.tuned, settings.predictors)
    )
    # A second attempt must not change what an organiser may already have applied.
    Tuning.objects.filter(pk=tuning.pk, outcome__isnull=True).update(
        settings=settings.values(),
        scored_from=scored_from,
        outcome=dump(TuningFindings(found.report, tuned, untuned)),
    )


def _split(discipline: Discipline, past: LoadedHistory, day: date | None) -> int:
    if day:
        return first_scored(discipline, past, day)
    return round(SHARE_TUNED_ON * past.timeline.history.matches)


def suggested_choice(tuning: Tuning, report: BacktestReport) -> TuningChoice:
    """Take the values that forecast better, and keep the systems unless another is clearly best."""
    comparison, forecasting = report.comparison, tuning.settings["forecasting"]
    systems = {each.key: each for each in comparison.systems}
    better = [
        key
        for key, fit in report.fits.items()
        if fit.gain and systems[key].score.log_loss < fit.untuned.log_loss
    ]
    if systems[forecasting].is_clearly_behind and comparison.best.key in systems:
        forecasting = comparison.best.key
    return TuningChoice(better, tuning.settings["ranking"], forecasting)


def changes_since(tuning: Tuning) -> list[Text]:
    """List how the settings have changed since a tuning began. Any change puts it out of date."""
    then, now = tuning.settings, settings_of(tuning.discipline).values()
    if then.keys() != now.keys():
        if now.keys() - then.keys():
            return [_("TrueSkill has been switched on.")]
        return [_("TrueSkill has been switched off.")]
    message = _("%(setting)s has gone from %(old)s to %(new)s")
    return [
        message % {"setting": key, "old": str(then[key]), "new": str(now[key])}
        for key in now
        if now[key] != then[key]
    ]


def can_apply(tuning: Tuning) -> bool:
    return not (tuning.applied_at or changes_since(tuning))


def apply(tuning: Tuning, report: BacktestReport, choice: TuningChoice, actor: User | None) -> None:
    values = choice.values(report)
    refuse_ruling_out_draws(tuning.discipline, values)
    with edit_league(tuning.league, actor):
        if changes := changes_since(tuning):
            message = _("The rating settings have changed since this tuning. Tune again.")
            raise Conflict(message, details=changes)
        changed = configure(
            tuning.discipline, values, actor, code=RatingActivity.TUNING_APPLIED, draws_checked=True
        )
        if not changed:
            raise Refusal(_("That choice changes nothing."))
        tuning.applied, tuning.applied_at = {key: values[key] for key in changed}, timezone.now()
        tuning.save(update_fields=["applied", "applied_at"])


def take_back(tuning: Tuning, actor: User | None, *, confirmed: bool = False) -> None:
    """Restore the settings that applying it replaced. Results recorded since then stay."""
    with edit_league(tuning.league, actor):
        latest = latest_applied(tuning.discipline)
        if latest is None or latest != tuning:
            raise Conflict(_("Only the tuning that was applied last can be taken back."))
        settings = settings_of(tuning.discipline)
        current = settings.values()
        # Whatever concerns a system that has since been switched off stays as it is.
        former = {
            key: value
            for key in latest.applied.keys() & current.keys()
            if not isinstance(value := latest.settings[key], str) or value in settings.predictors
        }
        edited = [
            key for key in sorted(former) if current[key] not in (latest.applied[key], former[key])
        ]
        if edited and not confirmed:
            raise NeedsConfirmation(
                _("Going back also undoes these later changes."),
                details=[
                    _("%(setting)s goes from %(now)s back to %(former)s")
                    % {"setting": key, "now": str(current[key]), "former": str(former[key])}
                    for key in edited
                ],
            )
        if latest.outcome is None and not confirmed:
            raise NeedsConfirmation(
                _("This tuning came with an archive, and cannot be applied again.")
            )
        configure(tuning.discipline, former, actor, code=RatingActivity.TUNING_TAKEN_BACK)
        tuning.applied, tuning.applied_at = {}, None
        tuning.save(update_fields=["applied", "applied_at"])
