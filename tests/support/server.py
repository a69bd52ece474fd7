"""The real server, as a subprocess on loopback."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
READY = "Press Ctrl+C to stop."


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`tambola serve` with its own data folder. `start()` again keeps the port and the data.

    `args` follow the command. `command` replaces it, and may hold "{port}". A value of None in
    `env` removes that variable.
    """

    def __init__(self, folder, env=None, args=(), command=None, cwd=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = self.folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*(command or (*MANAGE, "serve", "--port", "{port}")), *args]
        self.cwd = cwd or self.folder
        self.env = {
            **os.environ,
            "TAMBOLA_DATA_DIR": str(self.data_dir),
            "TAMBOLA_HOST": "127.0.0.1",
            "TAMBOLA_RATE_LIMITS": "off",
            "DJANGO_ALLOW_ASYNC_UNSAFE": None,
            **(env or {}),
        }
        self.process = None
        self._log_path = self.folder / "server.log"
        self._log_path.touch()

    @property
    def log(self):
        """All that it has printed, over every start."""
        return self._log_path.read_text(errors="replace")

    def start(self, timeout_seconds=90):
        assert self.process is None or self.process.poll() is not None, "It is running already."
        starts = self.log.count(READY)
        with self._log_path.open("ab") as log:
            self.process = subprocess.Popen(
                [str(word).replace("{port}", str(self.port)) for word in self.command],
                cwd=self.cwd,
                env={name: value for name, value in self.env.items() if value is not None},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                # Its own group, so that the children of make and of the reloader end with it.
                start_new_session=True,
            )
        self.wait_until_ready(starts + 1, timeout_seconds)
        return self

    def wait_until_ready(self, starts, timeout_seconds=90):
        deadline = time.monotonic() + timeout_seconds
        while self.log.count(READY) < starts:
            # After an error the reloader does not exit: it waits for the source to change.
            stuck = "Exception in thread django-main-thread" in self.log
            if stuck or self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"The server did not start:\n{self.log}")
            time.sleep(0.02)

    def kill(self):
        """`kill -9`: it gets no chance to save anything."""
        self._signal(signal.SIGKILL)

    def stop(self, how=signal.SIGTERM):
        try:
            self._signal(how)
        except subprocess.TimeoutExpired:
            self.kill()
            raise AssertionError(f"The server did not stop when asked:\n{self.log}") from None

    def _signal(self, number):
        if self.process and self.process.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, number)
            self.process.wait(20)


@contextlib.contextmanager
def checked(server):
    """Stops the server afterwards, and fails if it met an error that it did not handle."""
    try:
        yield server
    finally:
        server.stop()
    assert "Traceback" not in server.log, f"The server logged an error:\n{server.log}"


@pytest.fixture(scope="session")
def daphne_server(tmp_path_factory):
    with checked(Server(tmp_path_factory.mktemp("server"))) as shared:
        yield shared.start()


@pytest.fixture(scope="session")
def server(daphne_server):
    """One running server for all the tests that do not disturb it."""
    return daphne_server


@pytest.fixture
def new_server(tmp_path_factory):
    """`new_server(env={...}, args=[...])` gives a running server of the test's own."""
    with contextlib.ExitStack() as stack:

        def make(env=None, *, start=True, **options):
            made = Server(tmp_path_factory.mktemp("server"), env, **options)
            stack.enter_context(checked(made))
            return made.start() if start else made

        yield make
