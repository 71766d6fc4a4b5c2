import pytest

from leagues.models import Match, Role
from leagues.services.leagues import update_league

MATCHES = "/leagues/club/matches"


def body(*scores, **details):
    names = ["Ana", "Ben", "Cy"]
    return {
        "sides": [{"players": [n], "score": s} for n, s in zip(names, scores, strict=False)]
    } | details


def test_a_league_is_created_and_read(api, scorer):
    assert api(scorer)("POST", "/leagues", {"slug": "go", "name": "Go"}).status_code == 201
    assert api(scorer)("POST", "/leagues", {"slug": "go", "name": "Go"}).status_code == 422
    assert api()("GET", "/leagues/go").json()["name"] == "Go"


def test_an_address_is_taken_in_any_letter_case(api, scorer):
    refused = api(scorer)("POST", "/leagues", {"slug": "Club", "name": "Another"})
    assert refused.json()["detail"] == "There is already a league at the address “club”."


def test_a_misspelt_field_does_not_make_a_league_public(api, scorer):
    refused = api(scorer)("POST", "/leagues", {"slug": "go", "name": "Go", "public": False})
    assert (refused.status_code, refused.json()["detail"][0]["loc"][-1]) == (422, "public")


def test_matches_are_listed_oldest_first_and_paged(api, scorer):
    api(scorer)("POST", MATCHES, body(11, 7))
    older = api(scorer)("POST", MATCHES, body(1, 2, 3, played_at="2020-01-01T10:00:00Z")).json()
    assert api()("GET", f"{MATCHES}?limit=1").json() == {"items": [older], "count": 2}
    assert [side["place"] for side in older["sides"]] == [3, 2, 1]


def test_a_match_is_corrected_voided_and_restored(api, scorer, play):
    call, match = api(scorer), play("Ana", "Ben", event="Cup")
    corrected = call("PUT", f"/matches/{match.pk}", body(3, 11)).json()
    assert (corrected["sides"][1]["place"], corrected["event"]) == (1, "Cup")
    assert call("DELETE", f"/matches/{match.pk}").json()["void"]
    assert call("GET", MATCHES).json()["count"] == 0
    assert not call("POST", f"/matches/{match.pk}/restore").json()["void"]


@pytest.mark.parametrize(("score", "status"), [(9, 200), (7, 200), (5, 422)])
def test_a_match_is_sent_back_as_read_unless_its_places_are_stale(api, scorer, score, status):
    call = api(scorer)
    match = call("POST", MATCHES, body(11, 7)).json()
    match["sides"][0]["score"] = score
    assert call("PUT", f"/matches/{match['id']}", match).status_code == status


def test_an_idempotency_key_makes_one_match(api, scorer):
    call, key = api(scorer), {"Idempotency-Key": "k"}
    first, again = (call("POST", MATCHES, body(11, 7), key) for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert call("POST", MATCHES, body(1, 2), key).status_code == 422
    assert Match.objects.count() == 1


@pytest.mark.parametrize(
    "sent",
    [
        body(11),
        body(11, None),
        body(float("nan"), 1),
        body(1e300, 1),
        body(1, 2, played_at="9999-12-31T23:59:59-23:00"),
        body(1, 2, played_at="0001-01-01T00:00:00+23:00"),
        body(1, 2, played_at=2026),
        body(1, 2, played_at="20260701"),
        body(1, 2, date="2026-07-01"),
        body(1, 2, discipline="darts"),
        {
            "sides": [
                {"players": ["Ana"], "place": 1, "weight": 0.5},
                {"players": ["B"], "place": 2},
            ]
        },
        {"sides": [{"players": ["Ana"], "place": 1}, {"players": ["ana"], "place": 2}]},
        {"sides": [{"players": ["Ana"], "place": 1}, {"players": [], "place": 2}]},
    ],
)
def test_a_bad_result_is_refused(api, scorer, sent):
    assert api(scorer)("POST", MATCHES, sent).status_code == 422
    assert not Match.objects.exists()


def test_the_api_has_the_pages_permissions(api, league, member):
    player = member("player", Role.PLAYER)
    assert api()("POST", MATCHES, body(1, 2)).status_code == 401
    assert api(player)("POST", MATCHES, body(1, 2)).status_code == 403
    update_league(league, None, is_public=False)
    assert api()("GET", MATCHES).status_code == 404
    assert api(player)("GET", MATCHES).status_code == 200


def test_a_token_works_until_it_is_revoked(api, command, scorer, signed_in):
    bearer = {"Authorization": f"Bearer {command('create_token', 'scorer').strip()}"}
    assert api()("POST", MATCHES, body(1, 2), bearer).status_code == 201
    signed_in(scorer).post(f"/account/tokens/{scorer.tokens.get().pk}/revoke/", {"confirm": "yes"})
    assert api()("POST", MATCHES, body(1, 2), bearer).status_code == 401


def test_the_api_page_needs_no_other_site(client, db):
    page = client.get("/api/v1/docs").text
    assert "/static/ninja/swagger-ui-bundle.js" in page
    assert "https://" not in page


@pytest.mark.parametrize(("path", "status"), [("/api/v1/leagues/", 404), ("/api/v1/leagues", 405)])
def test_a_wrong_route_or_method_is_answered_in_json(client, db, path, status):
    response = client.put(path)
    assert (response.status_code, "Allow" in response) == (status, status == 405)
    assert "no such route" in response.json()["detail"]
