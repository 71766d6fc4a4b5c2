import pytest

from benchmarks.calibration import WORLD, calibration


def test_title_odds_are_calibrated_on_leagues_with_known_skills():
    bands = calibration(WORLD, leagues=200)
    assert len(bands) >= 7
    for band in bands:
        assert band.happened == pytest.approx(band.said, abs=1.5 * band.margin)
