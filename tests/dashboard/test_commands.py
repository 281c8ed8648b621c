"""``floorcall demo`` and ``floorcall dashboard`` as real processes."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from floorcall.dashboard.ports import free_port
from support.dashboards import PATIENCE, running
from support.stores import COMMAND

WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def status(address, path="/", **headers):
    with closing(HTTPConnection(address.removeprefix("http://"), timeout=PATIENCE)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def run(*arguments):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=PATIENCE
    )


def test_paths_are_imported_and_only_own_pages_are_answered(desk):
    sheet = desk.save("april.csv", "Date,Player,Net\n3/4/2026,Ana,5\n3/4/2026,Bo,-5\n")
    with running("dashboard", sheet, "--day-first") as (_, address):
        assert desk.store.snapshot().imports[0].movements == 2
        if sys.platform == "linux":  # This would fail if the server held the port on every address.
            socket.create_server(("127.0.0.2", int(address.rpartition(":")[2]))).close()
        for path, headers, welcome in (("/", {}, 200), ("/_stcore/stream", WEBSOCKET, 101)):
            assert status(address, path, **headers, Origin=address) == welcome
            assert status(address, path, **headers, Host="localhost") == welcome
            assert status(address, path, **headers, Host="poker.example") == 403
            assert status(address, path, **headers, Host="localhost.poker.example") == 403
            assert status(address, path, **headers, Origin="http://poker.example") == 403


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without letting it clean up")
def test_the_demo_leaves_nothing_behind(desk):
    with running("demo", env={**os.environ, "TMPDIR": str(desk.folder)}) as (process, address):
        assert status(address) == 200
        assert list(desk.folder.glob("floorcall-demo-*/manifest.json"))
        process.send_signal(signal.SIGTERM)
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")
    assert not list(desk.folder.iterdir())
    assert not desk.store.path.exists()


def test_a_port_in_use_is_refused_if_asked_for_and_otherwise_passed_over(desk, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = run("dashboard", "--no-browser", "--port", port)
        assert (refused.returncode, f"port {port} is in use" in refused.stderr) == (2, True)
        monkeypatch.setattr("floorcall.dashboard.ports._USUAL_PORTS", range(port, port + 50))
        assert free_port(None) > port


def test_a_path_with_no_history_is_an_error_and_nothing_is_served(desk):
    ended = run("dashboard", "--no-browser", desk.folder / "missing.txt")
    assert (ended.returncode, "missing.txt" in ended.stderr, "http://" in ended.stderr) == (2, True, False)
