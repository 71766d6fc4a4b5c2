from collections import Counter

from ninja import Schema

from config.api import api


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_no_schema_hides_another_of_its_name():
    described = api.get_openapi_schema()["components"]["schemas"]
    ours = [kind for kind in descendants(Schema) if ".api" in kind.__module__]
    names = Counter(kind.__name__ for kind in ours if kind.__name__ in described)
    assert names
    assert [name for name, count in names.items() if count > 1] == []


def test_a_tournament_and_a_fixture_each_have_their_own_states():
    schemas = api.get_openapi_schema()["components"]["schemas"]
    assert "planned" in schemas["TournamentOut"]["properties"]["state"]["enum"]
    assert "ready" in schemas["FixtureState"]["enum"]


def test_every_operation_describes_its_refusals():
    for methods in api.get_openapi_schema()["paths"].values():
        assert all("4XX" in operation["responses"] for operation in methods.values())
