import pytest

from support.stores import Desk


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """An empty store, which is also the one that pages show."""
    desk = Desk(tmp_path)
    monkeypatch.setenv("FLOORCALL_STORE", str(desk.store.path))
    return desk
