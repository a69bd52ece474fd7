"""Backup and restore as docs/deploy.md gives them, and forgetting old results."""

import contextlib
import shutil
import sqlite3
import subprocess
import time

from tests.cluster.services import Postgres, program
from tests.support.client import get, make_table
from tests.support.playing import called, draw, finish, start


def finished_game(server):
    with make_table(server, pace="manual").connect() as host:
        start(host)
        return finish(host)["game"]


def check_a_restore(server, back_up, restore):
    game = finished_game(server)
    results = get(server, f"/api/games/{game}").json()
    seat = make_table(server, pace="manual")
    with seat.connect() as host:
        ticket = start(host)
        before = [draw(host) for _ in range(5)]
        back_up()
        draw(host)
    server.kill()
    restore()
    server.start()
    assert get(server, f"/api/games/{game}").json() == results
    with seat.connect() as host:
        assert host.state["called"] == before
        assert host.state["tickets"][0]["grid"] == ticket["grid"]
        draw(host)
        assert len(called(host)) == 6
    return game


def test_sqlite_is_restored_from_a_backup_and_results_go_when_old(new_server, tmp_path):
    server = new_server({"TAMBOLA_KEEP_RESULTS_DAYS": "30"})
    path, backup = server.data_dir / "tambola.sqlite3", tmp_path / "backup"
    old_game = finished_game(server)

    def sql(statement, *values):
        with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute(statement, values)

    def back_up():
        assert get(server, f"/g/{old_game}/").status_code == 200
        age = "UPDATE rooms_summary SET ended = datetime('now', iif(game = ?, ?, ?))"
        sql(age, old_game, "-31 days", "-29 days")
        sql("VACUUM INTO ?", str(backup))

    def restore():
        for ending in ("-wal", "-shm"):
            path.with_name(path.name + ending).unlink(missing_ok=True)
        shutil.copy(backup, path)

    newer_game = check_a_restore(server, back_up, restore)
    deadline = time.monotonic() + 30
    while get(server, f"/g/{old_game}/").status_code != 404:
        assert time.monotonic() < deadline, "The old results are still there."
        time.sleep(0.1)
    assert get(server, f"/g/{newer_game}/").status_code == 200


def test_postgresql_is_restored_from_a_backup(new_server, tmp_path):
    with Postgres(tmp_path) as postgres:
        server, dump = new_server({"DATABASE_URL": postgres.url}), tmp_path / "tambola.dump"
        back_up = [program("pg_dump"), "--format=custom", f"--file={dump}", postgres.url]
        restore = [program("pg_restore"), "--clean", "--if-exists", "--no-owner"]
        restore += ["--single-transaction", f"--dbname={postgres.url}", dump]
        check_a_restore(
            server,
            lambda: subprocess.run(back_up, check=True),
            lambda: subprocess.run(restore, check=True),
        )
        server.stop()
