"""A row that is removed while a request works on it gives a conflict, and nothing is saved."""

import pytest

from core.errors import Conflict
from exchange.sheets.services.undo import undo_import
from leagues import access
from leagues.models import Discipline, Import, League, Match, Player
from leagues.services.deletion import close_league, erase_league
from leagues.services.editing import edit_league
from leagues.services.leagues import add_discipline

SIDES = [{"players": ["Ana"], "score": 3}, {"players": ["Ben"], "score": 11}]
TYPED = {"name_0_0": "Ana", "name_1_0": "Ben", "score_0": 3, "score_1": 11, "once": "a"}


@pytest.fixture
def meanwhile(monkeypatch):
    """`meanwhile(act)` has it happen just after the next request has been let in."""
    enter = access.enter

    def arrange(act):
        def enter_and_act(*arguments):
            monkeypatch.setattr(access, "enter", enter)
            granted = enter(*arguments)
            act()
            return granted

        monkeypatch.setattr(access, "enter", enter_and_act)

    return arrange


@pytest.mark.parametrize("way", ["correct", "void", "api correct", "api void"])
def test_changing_a_match_as_its_import_is_undone(
    api, signed_in, scorer, command, tmp_path, meanwhile, way
):
    (sheet := tmp_path / "results.csv").write_text("date,winner,loser\n2024-01-01,Ana,Ben\n")
    command("import_results", "club", sheet)
    path, client, call = f"/matches/{Match.objects.get().pk}", signed_in(scorer), api(scorer)
    meanwhile(lambda: undo_import(Import.objects.get(), None))
    response = {
        "correct": lambda: client.post(f"{path}/edit/", TYPED),
        "void": lambda: client.post(f"{path}/void/"),
        "api correct": lambda: call("PUT", path, {"sides": SIDES}),
        "api void": lambda: call("DELETE", path),
    }[way]()
    assert response.status_code in (404, 409)


@pytest.mark.parametrize("is_erased", [False, True])
@pytest.mark.parametrize("by_api", [False, True])
def test_recording_as_the_league_is_deleted(api, signed_in, scorer, meanwhile, by_api, is_erased):
    def delete():
        close_league(League.objects.get(), None)
        if is_erased:
            erase_league(League.objects.get())

    client, call = signed_in(scorer), api(scorer)
    meanwhile(delete)
    if by_api:
        response = call("POST", "/leagues/club/matches", {"sides": SIDES})
    else:
        response = client.post("/l/club/record/", TYPED)
    assert response.status_code in (404, 409)
    assert not Match.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "write",
    [
        lambda gone: gone.refresh_from_db(),
        lambda gone: gone.save(update_fields=["name"]),
        lambda gone: Match.objects.create(discipline=gone, played_at="2024-01-01T00:00Z"),
    ],
    ids=["reading", "saving", "referring"],
)
def test_any_edit_that_needs_a_removed_row_is_a_conflict(league, write):
    gone = add_discipline(league, "Doubles")
    Discipline.objects.filter(pk=gone.pk).delete()

    def edit():
        with edit_league(league):
            league.players.create(name="Ana")
            write(gone)

    with pytest.raises(Conflict, match="just been removed"):
        edit()
    assert not Player.objects.exists()
