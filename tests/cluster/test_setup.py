"""A set-up that cannot work says so as it starts, and processes may start together."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from tambola_site import environment
from tambola_site.server import startup
from tests.cluster.services import Postgres, Redis
from tests.support.server import MANAGE, ROOT, free_port

# Each process waits for the word before it migrates, so that they really do it at once.
MIGRATE_ON_THE_WORD = """
import django
django.setup()
from tambola_site.server.migrating import migrate
from rooms.models import Process
print(flush=True)
input()
migrate()
print(Process.objects.count())
"""


@pytest.mark.parametrize(
    ("given", "named"),
    [("DATABASE_URL", "TAMBOLA_SECRET_KEY"), ("TAMBOLA_SECRET_KEY", "DATABASE_URL")],
)
def test_redis_needs_a_shared_key_and_a_shared_database(settings, monkeypatch, given, named):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    monkeypatch.setenv(given, "something")
    with pytest.raises(CommandError, match=f"set {named}"):
        startup.prepare(serves=True, calls=True)


def test_a_lone_caller_needs_redis():
    with pytest.raises(CommandError, match="needs REDIS_URL"):
        startup.prepare(serves=False, calls=True)


def test_a_missing_driver_names_the_extra(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres:///tambola")
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(ImproperlyConfigured, match="postgres extra"):
        environment.database(tmp_path)


@pytest.mark.parametrize("typed", ["127.0.0.1:6379", "redis://:hunter2/x@127.0.0.1"])
def test_a_malformed_redis_url_is_not_repeated(monkeypatch, typed):
    monkeypatch.setenv("REDIS_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="REDIS_URL") as refusal:
        environment.redis_url()
    assert "hunter2" not in str(refusal.value)


def test_a_password_is_taken_out_of_a_reason(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://maya:hunter%402@127.0.0.1/tambola")
    assert startup.reason('bad "hunter@2"\nDETAIL: a row') == 'bad "***"'


def test_an_unreachable_service_is_named_in_one_line(tmp_path):
    nobody = f"maya:hunter2@127.0.0.1:{free_port()}"
    databases = {"PostgreSQL": f"postgres://{nobody}/x", "Redis": f"sqlite:///{tmp_path}/x"}

    def start(service):
        env = {"DATABASE_URL": databases[service], "REDIS_URL": f"redis://{nobody}"}
        env |= {**os.environ, "TAMBOLA_SECRET_KEY": "shared"}
        return subprocess.run([*MANAGE, "caller"], env=env, capture_output=True, text=True)

    with ThreadPoolExecutor() as pool:
        for service, done in zip(databases, pool.map(start, databases), strict=True):
            assert done.returncode == 1
            [line] = done.stderr.splitlines()
            assert f"Cannot use {service}" in line
            assert "hunter2" not in line


@pytest.mark.django_db(transaction=True)
def test_a_redis_that_comes_up_a_moment_late_is_waited_for(settings, monkeypatch, tmp_path):
    redis = Redis(tmp_path)
    settings.REDIS_URL = redis.url
    for name in ("DATABASE_URL", "TAMBOLA_SECRET_KEY"):
        monkeypatch.setenv(name, "something")
    pause = startup.time.sleep
    monkeypatch.setattr(
        startup.time, "sleep", lambda seconds: pause(seconds) if redis.process else redis.start()
    )
    try:
        startup.prepare(serves=False, calls=True)
        assert redis.is_running
    finally:
        redis.stop()


def migrate_together(url):
    env = {**os.environ, "DATABASE_URL": url, "DJANGO_SETTINGS_MODULE": "tambola_site.settings"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", MIGRATE_ON_THE_WORD]
    processes = [subprocess.Popen(command, env=env, cwd=ROOT, text=True, **pipes) for _ in range(2)]
    for process in processes:
        process.stdout.readline()
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda process: process.communicate("\n"), processes))


def test_processes_that_start_together_migrate_sqlite_safely(tmp_path):
    assert migrate_together(f"sqlite:///{tmp_path}/new.sqlite3") == [("0\n", "")] * 2


def test_processes_that_start_together_migrate_postgresql_safely(tmp_path):
    with Postgres(tmp_path) as postgres:
        assert migrate_together(postgres.url) == [("0\n", "")] * 2


def test_the_deployment_check_passes_behind_tls():
    env = {"TAMBOLA_PUBLIC_URL": "https://tambola.example", "TAMBOLA_TRUSTED_PROXIES": "127.0.0.1"}
    command = [*MANAGE, "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
