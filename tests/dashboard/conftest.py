import sys

import pytest

from support.stores import Desk


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """An empty store, which is also the one that pages show."""
    desk = Desk(tmp_path)
    monkeypatch.setenv("FLOORCALL_STORE", str(desk.store.path))
    return desk


@pytest.fixture(autouse=True, scope="module")
def _main_module_put_back():
    """Streamlit leaves the page as ``__main__``, which a later test's worker processes would then run."""
    main = sys.modules["__main__"]
    yield
    sys.modules["__main__"] = main
