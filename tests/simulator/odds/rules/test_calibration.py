from statistics import fmean

import pytest

from benchmarks.calibration import match_calibration, title_calibration
from benchmarks.histories import SPREADS, clubs
from ratings.systems import Blend, TrueSkill


def test_title_odds_are_calibrated_in_the_world_that_trueskill_assumes():
    bands = title_calibration(TrueSkill(), spread=2**0.5, leagues=200, drawn=0.1256)
    assert len(bands) >= 7
    for band in bands:
        assert band.happened == pytest.approx(band.said, abs=1.5 * band.margin)


@pytest.mark.parametrize("spread", SPREADS)
def test_the_blends_title_odds_are_not_far_out_however_far_skills_differ(spread):
    bands = title_calibration(Blend(), spread, leagues=100)
    assert len(bands) >= 4
    for band in bands:
        assert band.happened == pytest.approx(band.said, abs=1.5 * band.margin)


@pytest.mark.parametrize("spread", SPREADS)
def test_the_blends_match_chances_are_within_five_points_on_average(spread):
    bands = match_calibration(Blend(), clubs(spread, seeds=20))
    errors = [abs(band.happened - band.said) for band in bands]
    assert fmean(errors, [band.forecasts for band in bands]) < 0.05
