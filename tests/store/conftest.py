import pytest

from support.stores import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
