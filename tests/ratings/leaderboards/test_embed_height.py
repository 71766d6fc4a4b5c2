import pytest
from django.http import QueryDict

from ratings.leaderboards.services.tiers import set_tiers
from ratings.systems import Elo
from tournaments.forms.embeds import EmbedForm


@pytest.mark.parametrize("is_demo", [False, True])
def test_a_ranking_fits_its_frame_on_a_phone(league, discipline, play, visit, page, is_demo):
    league.name, league.is_demo = "Riverside Table Tennis and Social Club", is_demo
    league.save()
    for _ in range(5):
        play("Alexandria Montgomery-Fitzwilliam", "Ben", "Cy")
    play("Ben", "A newcomer with a long name")
    set_tiers(discipline, Elo(), [("The very best of all the best", 1500)])
    form = EmbedForm(QueryDict("rows=4"), league)
    assert form.is_valid()
    for width in (300, 700):
        page.set_viewport_size({"width": width, "height": form.embed.height})
        root = visit(form.embed.path).locator("html")
        size = root.evaluate("root => [root.scrollWidth, root.scrollHeight]")
        assert size == [width, form.embed.height]
