import pytest

from accounts.models import Token


@pytest.fixture
def token(transactional_db, owner):
    return Token.issue(owner, "Trial")
