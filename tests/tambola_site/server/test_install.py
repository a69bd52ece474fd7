"""The product as people get it. These tests download the dependencies."""

import re
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.cluster.services import Postgres, Redis
from tests.support.client import get, make_table
from tests.support.play import play_to_the_full_house
from tests.support.programs import program
from tests.support.server import ROOT

pytestmark = pytest.mark.install


def uv(*arguments):
    done = subprocess.run([sys.executable, "-m", "uv", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def wheel(folder):
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    [built] = folder.glob("*.whl")
    assert not [name for name in ZipFile(built).namelist() if "frontend" in name]
    return built


def git_url(_folder):
    program("git")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, pytest.param(git_url, marks=pytest.mark.long)])
def test_an_installed_copy_plays_a_game_with_no_checkout_and_no_node(tmp_path, new_server, source):
    venv, pins = tmp_path / "venv", ROOT / ".ci/requirements.txt"
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, "--constraint", pins, source(tmp_path))

    server = new_server(
        {"PYTHONPATH": None, "TAMBOLA_STATIC_DIR": None, "PATH": str(venv / "bin")},
        command=[venv / "bin/tambola", "--port", "{port}"],
    )

    table = f"/t/{make_table(server).code}/?watch=1"
    for path in ("/", "/rules/", "/help/", table):
        page = get(server, path)
        assert page.status_code == 200
        files = re.findall(r'"(/static/[^"]+)"', page.text)
        assert files
        assert all(get(server, file).status_code == 200 for file in files)
    assert "फुल हाउस" in get(server, "/rules/", headers={"Accept-Language": "ne"}).text
    play_to_the_full_house(server)


@pytest.mark.long
def test_the_lowest_versions_that_are_allowed_play_a_game(tmp_path, new_server):
    venv = tmp_path / "venv"
    uv("venv", "--python", sys.executable, venv)
    lowest = ["--resolution", "lowest-direct", "--extra", "postgres", "--extra", "uvicorn"]
    uv("pip", "install", "--python", venv, *lowest, "--requirement", ROOT / "pyproject.toml")
    with Redis(tmp_path) as redis, Postgres(tmp_path) as postgres:
        env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "TAMBOLA_SECRET_KEY": "shared"}
        env |= {"TAMBOLA_RATE_LIMITS": "on", "TAMBOLA_STATIC_DIR": None}
        command = [venv / "bin/python", ROOT / "manage.py", "--port", "{port}", "--server"]
        for name in ("daphne", "uvicorn"):
            server = new_server(env, command=[*command, name])
            for path in ("/", "/new/", "/print/", f"/t/{make_table(server).code}/?watch=1"):
                assert get(server, path).status_code == 200
            play_to_the_full_house(server)
            server.stop()
