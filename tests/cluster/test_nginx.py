"""The documented nginx file in front of two servers and a caller, over TLS."""

import contextlib
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import redis

from tests.cluster.services import Redis, Service, program, self_signed
from tests.support.client import Player, get, join, make_table, post, request
from tests.support.play import play_to_the_full_house
from tests.support.server import MANAGE, ROOT, Server, checked, free_port

MAIN_FILE = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
    uwsgi_temp_path t; scgi_temp_path t;
    include site.conf;
}
"""


class Nginx(Service):
    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}"

    def configure(self, servers):
        site = (ROOT / "docs/deploy/nginx.conf").read_text()
        for documented, ours in {
            "listen 80;": f"listen 127.0.0.1:{free_port()};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]:80;": "",
            "listen [::]:443 ssl http2;": "",
            ":8001 ": f":{servers[0].port} ",
            ":8002 ": f":{servers[1].port} ",
            "/etc/ssl/tambola": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert documented in site
            site = site.replace(documented, ours)
        (self.folder / "site.conf").write_text(site)
        (self.folder / "nginx.conf").write_text(MAIN_FILE)
        self_signed(self.folder)
        return self

    def _launch(self, **options):
        command = [program("nginx"), "-e", "stderr", "-p", self.folder, "-c", "nginx.conf"]
        return subprocess.Popen(command, **options)

    def answers(self):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    nginx, metrics_port = Nginx(folder), free_port()
    with contextlib.ExitStack() as stack:
        env = {
            "DATABASE_URL": f"sqlite:///{folder}/shared.sqlite3",
            "REDIS_URL": stack.enter_context(Redis(folder)).url,
            "TAMBOLA_SECRET_KEY": "shared",
            "TAMBOLA_PUBLIC_URL": nginx.url,
            "TAMBOLA_TRUSTED_PROXIES": "127.0.0.1",
            "TAMBOLA_RATE_LIMITS": "on",
            "TAMBOLA_METRICS_TOKEN": "sesame",
        }
        servers = [Server(folder / name, env, ["--no-caller"]) for name in "ab"]
        caller_env = {**env, "TAMBOLA_METRICS_PORT": str(metrics_port)}
        caller = Server(folder / "caller", caller_env, command=[*MANAGE, "caller"])
        processes = [stack.enter_context(checked(each)) for each in (*servers, caller)]
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, processes))
        stack.enter_context(nginx.configure(servers))
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setenv("SSL_CERT_FILE", str(folder / "fullchain.pem"))
        yield SimpleNamespace(
            url=nginx.url,
            folder=folder,
            servers=servers,
            caller=caller,
            caller_metrics=f"http://127.0.0.1:{metrics_port}",
            redis_url=env["REDIS_URL"],
        )


def test_a_game_is_played_through_nginx_and_no_path_is_logged(site):
    play_to_the_full_house(site)
    for _ in range(20):
        get(site, "/healthz")
    access = (site.folder / "tambola-access.log").read_text()
    assert all(f":{server.port}" in access for server in site.servers)
    assert "/" not in access + (site.folder / "tambola-error.log").read_text()


def test_a_tables_pages_and_sockets_all_go_to_its_home(site):
    log, seat = site.folder / "tambola-access.log", make_table(site, seats=8)
    get(site, "/metrics")  # Its line follows the last that is not the table's.
    before = len(log.read_text().splitlines())
    with seat.connect() as host:
        assert host.state
    for _ in range(6):
        join(site, seat.code)
        get(site, f"/t/{seat.code}/screen/")
    used = [line.split()[-1] for line in log.read_text().splitlines()[before:]]
    assert len(used) >= 12
    assert len(set(used) - {"-"}) == 1


def test_pages_are_kept_to_https(site):
    assert "max-age" in get(site, "/").headers["Strict-Transport-Security"]
    assert get(site.servers[0], "/rules/").headers["Location"] == f"{site.url}/rules/"
    assert get(site.servers[0], "/healthz").status_code == 200


def test_an_address_is_believed_from_the_proxy_but_not_from_a_visitor(site):
    def guess(through, page_address, socket_address):
        headers = {"X-Forwarded-For": page_address, "X-Forwarded-Proto": "https"}
        assert get(through, "/t/BBBBBB/", headers=headers).status_code == 404
        with Player(through, "BBBBBB", headers={"X-Forwarded-For": socket_address}) as guesser:
            assert guesser.wait_for("error")["error"] == "no_table"

    guess(site, "192.0.2.1", "192.0.2.2")
    guess(site.servers[0], "192.0.2.3", "192.0.2.4")
    with redis.from_url(site.redis_url) as counts:
        counted = b" ".join(counts.keys()).decode()
    assert [last for last in "1234" if f"192.0.2.{last}" in counted] == ["3", "4"]


def test_nginx_lets_only_a_guest_list_be_large(site):
    assert post(site, "/api/tables", {"name": "x" * 70_000}).status_code == 413
    reached = request(site, "POST", "/t/BBBBBB/paper/guests/", content=b"x" * 2_000_000)
    assert reached.status_code == 404


def test_metrics_need_the_token_or_the_loopback_port(site):
    token = {"Authorization": "Bearer sesame"}
    assert "tambola_caller 0.0" in get(site.servers[0], "/metrics", headers=token).text
    assert "tambola_caller 1.0" in get(site.caller_metrics, "/metrics").text
    assert get(site.servers[0], "/metrics").status_code == 404
    assert get(site.servers[0], "/metrics", headers={"Authorization": "x"}).status_code == 404
    assert get(site, "/metrics", headers=token).status_code == 404


def test_a_stopping_server_hands_its_players_on_with_their_marks(site):
    seat = make_table(site, pace="manual", tickets=6)
    secure = {"X-Forwarded-Proto": "https"}
    with Player(site.servers[1], seat.code, seat.token, headers=secure) as host:
        assert host.send("start")["ok"]
        assert host.send("next", seen=0)["ok"]
        number = host.wait_for("call")["number"]
        [ticket] = [
            each["ticket"]
            for each in host.state["tickets"]
            if any(number in row for row in each["grid"])
        ]
        assert host.send("mark", ticket=ticket, number=number, on=True)["ok"]
        site.servers[1].stop()
        assert host.wait_closed() == 4012
    assert site.servers[1].process.returncode == 0
    with seat.connect() as host:
        assert [mark for each in host.state["tickets"] for mark in each["marks"]] == [number]


def test_a_caller_stops_cleanly(site):
    site.caller.stop()
    assert site.caller.process.returncode == 0
    assert site.caller.log == "The caller is ready. Press Ctrl+C to stop.\n"
