"""A real Redis and a real PostgreSQL of a test's own, on free loopback ports."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
import psycopg
import redis

from tests.support.programs import program
from tests.support.server import free_port

WAIT_SECONDS = 90
CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1 "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


def self_signed(folder):
    """A certificate for loopback, and its key."""
    command = [program("openssl"), *CERTIFICATE.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"


def _signal_all(processes, number):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(number)


class Service:
    """Runs inside a `with`. `start()` again keeps the port."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.process = None
        self._log_path = self.folder / f"{type(self).__name__.lower()}.log"

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def log(self):
        return self._log_path.read_text(errors="replace")

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        assert not self.is_running, "It is running already."
        with self._log_path.open("ab") as log:
            self.process = self._launch(
                stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )
        deadline = time.monotonic() + WAIT_SECONDS
        while not self.answers():
            if not self.is_running or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"{type(self).__name__} did not start:\n{self.log}")
            time.sleep(0.05)
        return self

    def stop(self):
        self._end(self.stop_signal)

    def kill(self):
        self._end(signal.SIGKILL)

    @contextlib.contextmanager
    def stalled(self):
        """It keeps its connections open, and answers nothing."""
        self.process.send_signal(signal.SIGSTOP)
        family = [psutil.Process(self.process.pid)]
        family += family[0].children(recursive=True)
        try:
            _signal_all(family, signal.SIGSTOP)
            yield
        finally:
            _signal_all(family, signal.SIGCONT)

    def _end(self, number):
        if self.is_running:
            self.process.send_signal(number)
            self.process.wait(WAIT_SECONDS)


class Redis(Service):
    """It keeps nothing over a restart."""

    def __init__(self, folder, more=()):
        super().__init__(folder)
        self._more = [str(each) for each in more]

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def _launch(self, **options):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]
        return subprocess.Popen([*command, "--save", "", *self._more], cwd=self.folder, **options)

    def answers(self):
        once = redis.retry.Retry(redis.backoff.NoBackoff(), 0)
        with contextlib.suppress(redis.RedisError), redis.from_url(self.url, retry=once) as client:
            return client.ping()
        return False


class Postgres(Service):
    """`url` names an empty database, and `new_database(name)` gives the URL of another."""

    stop_signal = signal.SIGINT  # Its SIGTERM would wait for every client to leave.

    def __init__(self, folder, disk=None):
        """`disk` is a folder to keep the data under, which every user can enter."""
        super().__init__(folder)
        self.data_dir = None
        self._disk = disk
        # PostgreSQL refuses to run as root.
        self._user = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.data_dir, ignore_errors=True)

    @property
    def url(self):
        return self._url("postgres")

    def new_database(self, name):
        self.sql(f'CREATE DATABASE "{name}"')
        return self._url(name)

    def sql(self, statement, values=None):
        """Runs one statement, and returns its rows if it has any."""
        with psycopg.connect(self.url, autocommit=True, connect_timeout=WAIT_SECONDS) as database:
            cursor = database.execute(statement, values)
            return cursor.fetchall() if cursor.description else None

    def kill(self):
        """A crash: every one of its processes quits at once, and the next start recovers."""
        self._end(signal.SIGQUIT)

    def _url(self, database):
        return f"postgres://tambola@127.0.0.1:{self.port}/{database}"

    def _launch(self, **options):
        if self.data_dir is None:
            self._create()
        command = [program("postgres"), "-D", self.data_dir, "-h", "127.0.0.1", "-k", ""]
        command += ["-p", str(self.port), "-c", "shared_buffers=16MB"]
        return subprocess.Popen(command, cwd="/", **self._user, **options)

    def _create(self):
        command = [
            program("initdb", part_of="postgres"),
            "-U",
            "tambola",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
        ]
        # Not in `folder`, whose parents pytest closes to other users.
        self.data_dir = Path(tempfile.mkdtemp(prefix="tambola-postgres-", dir=self._disk))
        if self._user:
            shutil.chown(self.data_dir, **self._user)
        command += ["--no-sync", "--wal-segsize=1", self.data_dir]
        made = subprocess.run(command, cwd="/", capture_output=True, text=True, **self._user)
        assert made.returncode == 0, made.stderr

    def answers(self):
        with contextlib.suppress(psycopg.OperationalError):
            return bool(self.sql("SELECT 1"))
        return False


class PgBouncer(Service):
    """In transaction mode, where nothing that is set for a session lasts."""

    def __init__(self, folder, postgres):
        super().__init__(folder)
        self._postgres = postgres

    @property
    def url(self):
        return f"postgres://tambola@127.0.0.1:{self.port}/postgres"

    def _launch(self, **options):
        settings = self._postgres.data_dir / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={self._postgres.port} user=tambola\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\n"
        )
        command = [program("pgbouncer"), settings]
        return subprocess.Popen(command, cwd="/", **self._postgres._user, **options)

    def answers(self):
        with contextlib.suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False
