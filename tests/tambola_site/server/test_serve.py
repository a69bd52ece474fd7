import re
import signal
import socket
import subprocess
import time
from shutil import copy, copytree, ignore_patterns

import pytest

from tests.support.client import get, make_table, request
from tests.support.play import play_to_the_full_house
from tests.support.programs import skip_for_want_of
from tests.support.server import MANAGE, ROOT


def test_a_new_server_prints_its_address_and_nothing_about_visitors(new_server):
    server = new_server()
    banner = server.log
    assert banner.startswith("Tambola is ready.")
    assert f"{server.url}/" in banner

    table = make_table(server)
    assert get(server, f"/t/{table.code}/").status_code == 200
    assert get(server, "/g/a-private-link/").status_code == 404
    assert get(server, "/", headers={"Host": "not a host"}).status_code == 400
    with table.connect() as host:
        assert host.state["phase"] == "lobby"
        server.stop(signal.SIGINT)

    assert server.process.returncode == 0
    assert server.log == banner


def test_a_restart_keeps_the_secret_key_and_the_tables(new_server):
    server = new_server()
    key = (server.data_dir / "secret_key").read_text()
    table = make_table(server)
    server.kill()
    server.start()
    assert (server.data_dir / "secret_key").read_text() == key
    with table.connect() as host:
        assert host.state["you"] == table.seat


def test_the_caller_starts_with_the_process(server):
    with make_table(server, pace=1).connect() as host:
        host.send("start")
        assert host.wait_for("call")["count"] == 1


def test_a_server_without_a_caller_draws_nothing_by_itself(new_server):
    with make_table(new_server(args=["--no-caller"]), pace=1).connect() as host:
        assert host.send("start")["ok"]
        with pytest.raises(AssertionError, match="time ran out"):
            host.wait_for("call", timeout_seconds=2.5)


@pytest.mark.parametrize("command", [["--port"], ["runserver"]], ids=["serve", "runserver"])
def test_a_busy_port_gets_a_plain_message(new_server, command):
    server = new_server(start=False, command=[*MANAGE, *command, "{port}"])
    other_program = socket.create_server(("127.0.0.1", server.port))
    with other_program, pytest.raises(AssertionError, match="did not start"):
        server.start()
    assert server.process.returncode == 1
    assert f"Port {server.port} is already in use." in server.log


def test_an_impossible_port_is_refused():
    done = subprocess.run([*MANAGE, "--port", "70000"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "A port is a number from 0 to 65535." in done.stderr


def test_runserver_plays_a_game_and_rebuilds_when_a_style_changes(new_server, tmp_path):
    # Another checkout, so that no file of this one is touched.
    for folder in ("game", "rooms", "tambola_site", "templates"):
        copytree(
            ROOT / folder, tmp_path / folder, ignore=ignore_patterns("__pycache__", "node_modules")
        )
    tools = "rooms/frontend/node_modules"
    if not (ROOT / tools).is_dir():
        skip_for_want_of("npm")
    (tmp_path / tools).symlink_to(ROOT / tools)
    manage = copy(ROOT / "manage.py", tmp_path)
    server = new_server(
        {"TAMBOLA_STATIC_DIR": None}, command=[MANAGE[0], manage, "runserver", "{port}"]
    )
    play_to_the_full_house(server)

    sheet = tmp_path / "rooms/frontend/css/base/frame.css"
    sheet.write_text(sheet.read_text() + "\n.edited { color: red; }\n")
    for _ in range(150):  # The reloader misses a change made before its first look at the files.
        if "changed, reloading" in server.log:
            break
        sheet.touch()
        time.sleep(0.2)
    server.wait_until_ready(starts=2)
    assert ".edited" in get(server, "/static/dist/site.css").text


def test_static_files_are_hashed_compressed_and_cached_for_good(server):
    [sheet, *_] = re.findall(r'"(/static/[^"]+\.[0-9a-f]{12}\.css)"', get(server, "/").text)
    response = get(server, sheet, headers={"Accept-Encoding": "gzip"})
    assert response.headers["Content-Encoding"] == "gzip"
    assert "immutable" in response.headers["Cache-Control"]


def test_a_missing_page_shows_no_debugging_detail(server):
    response = get(server, "/nowhere/")
    assert response.status_code == 404
    assert "URLconf" not in response.text


@pytest.mark.parametrize(
    "body",
    [{"data": {"name": "x" * 70_000}}, {"files": {"name": b"x" * 70_000}}],
    ids=["field", "file"],
)
def test_a_form_over_64_kib_is_refused(server, body):
    response = request(server, "POST", "/", headers={"Cookie": "csrftoken=" + "a" * 32}, **body)
    assert response.status_code == 400


def test_a_frame_over_64_kib_closes_only_its_own_socket(server):
    table = make_table(server, pace="manual")
    with table.connect() as first_tab, table.connect() as second_tab:
        first_tab.socket.send("x" * 70_000)
        assert first_tab.wait_closed() in (1006, 1009)
        assert second_tab.send("start")["ok"]
