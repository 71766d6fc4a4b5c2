"""A history travels from the database as text, and loses nothing on the way."""

from datetime import UTC, datetime

import numpy as np

from leagues.models import Match, Participation
from ratings.snapshots.services.history import load_history
from ratings.systems import days


def test_numbers_and_moments_arrive_exactly(discipline, play):
    moments = [datetime(2020, 1, 1, 0, 0, 0, 120, UTC), datetime(1901, 2, 3, 4, 5, 6, tzinfo=UTC)]
    later, earlier = (play("Ana", "Ben", "Cy", played_at=moment) for moment in moments)
    scores = [0.1 + 0.2, -1e9, None, 1e-300, -2.5, 999_999_999.000_001]
    for row, score in zip(Participation.objects.order_by("-match", "side"), scores, strict=True):
        Participation.objects.filter(pk=row.pk).update(score=score, weight=1 / 3)
    Match.objects.filter(pk=later.pk).update(weight=2 / 3, first_side_at_home=True)

    past = load_history(discipline)
    history = past.timeline.history
    assert past.match_ids.tolist() == [earlier.pk, later.pk]
    assert history.time.tolist() == sorted(map(days, moments))
    assert history.at_home.tolist() == [False, True]
    assert history.importance.tolist() == [1, 2 / 3]
    assert set(history.weight.tolist()) == {1 / 3}
    np.testing.assert_array_equal(history.score, np.array(scores, float))
