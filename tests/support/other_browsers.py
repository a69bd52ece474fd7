"""WebKit and Firefox, each driven by the standard protocol that its Debian build speaks."""

import json
import os
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

import httpx
from websockets.sync.client import connect

from tests.support.programs import program
from tests.support.server import free_port

WAIT_S = 60
MIDDLE = """
const element = document.querySelector(%s);
element?.scrollIntoView({ block: "center" });
const box = element?.getBoundingClientRect();
const spot = box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
return spot && element.contains(document.elementFromPoint(...spot)) ? spot : null;
"""


def eventually(look, what):
    deadline = time.monotonic() + WAIT_S
    while time.monotonic() < deadline:
        with suppress(OSError, httpx.TransportError):
            if found := look():
                return found
        time.sleep(0.05)
    raise AssertionError(f"Waited in vain for {what}")


@contextmanager
def running(command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **{**quiet, **options}) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)


class Tab:
    def __init__(self, go, run, act):
        self.go, self.run, self._act = go, run, act

    def wait(self, expression):
        return eventually(lambda: self.run(f"return {expression}"), expression)

    def click(self, selector):
        """With the real pointer, once nothing covers the element."""
        x, y = eventually(lambda: self.run(MIDDLE % json.dumps(selector)), selector)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act([{"type": "pointer", "id": "mouse", "actions": steps}])


@contextmanager
def webkit(folder):
    driver, port = program("WebKitWebDriver"), free_port()
    with ExitStack() as stack:
        screen = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
        display = stack.enter_context(running(screen, stdout=subprocess.PIPE)).stdout.readline()
        env = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": f":{int(display)}"}
        env |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "LANG": "C.UTF-8"}
        stack.enter_context(running([driver, "--host=127.0.0.1", f"--port={port}"], env=env))
        http = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=WAIT_S, trust_env=False)
        stack.enter_context(http)
        made = eventually(lambda: http.post("/session", json={"capabilities": {}}), "WebKit")
        session = made.raise_for_status().json()["value"]["sessionId"]

        def ask(path, **body):
            answer = http.post(f"/session/{session}/{path}", json=body)
            return answer.json()["value"] if answer.is_success else None

        yield Tab(
            lambda url: ask("url", url=url),
            lambda script: ask("execute/sync", script=script, args=[]),
            lambda actions: ask("actions", actions=actions),
        )


@contextmanager
def firefox(folder):
    port, ids = free_port(), count(1)
    command = [program("firefox-esr"), "--headless", "--profile", folder]
    # Firefox then refuses to reach anything but this machine.
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    address = f"ws://127.0.0.1:{port}/session"
    with (
        running([*command, "--remote-debugging-port", str(port)], env=env),
        eventually(lambda: connect(address, proxy=None), "Firefox") as socket,
    ):

        def ask(method, **params):
            socket.send(json.dumps({"id": next(ids), "method": method, "params": params}))
            return json.loads(socket.recv(WAIT_S)).get("result", {})

        def run(script):
            expression = f"JSON.stringify((() => {{ {script} }})() ?? null)"
            answer = ask("script.evaluate", expression=expression, target=tab, awaitPromise=False)
            return json.loads(answer.get("result", {}).get("value", "null"))

        ask("session.new", capabilities={})
        tab = {"context": ask("browsingContext.getTree")["contexts"][0]["context"]}
        yield Tab(
            lambda url: ask("browsingContext.navigate", url=url, wait="complete", **tab),
            run,
            lambda actions: ask("input.performActions", actions=actions, **tab),
        )
