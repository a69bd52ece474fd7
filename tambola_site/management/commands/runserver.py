"""`runserver`: the same server as `serve`, restarted whenever a source file changes."""

import os
import shutil
import subprocess
import threading
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import runserver
from django.utils import autoreload

from tambola_site import environment
from tambola_site.server.collecting import folder_name
from tambola_site.server.daphne import DaphneServer
from tambola_site.server.serving import STOP_SECONDS

FRONTEND = settings.BASE_DIR / "rooms" / "frontend"


def build_frontend() -> None:
    """Where the tools are at hand. The built files are committed, so they are not needed."""
    if (node := shutil.which("node")) and (FRONTEND / "node_modules" / "esbuild").is_dir():
        subprocess.run([node, FRONTEND / "build.js"], check=False)  # It prints its own errors.


def watch_static_files(sender: autoreload.BaseReloader, **kwargs: Any) -> None:
    """They are built and collected as the server starts, so a change needs a restart too."""
    for source in (*settings.STATIC_SOURCES, FRONTEND / "js", FRONTEND / "css"):
        sender.watch_dir(source, "**/*")


class Command(runserver.Command):
    help = "Serves the site for development, and restarts when a source file changes."
    default_addr = environment.value("TAMBOLA_HOST") or "127.0.0.1"
    addr: str
    port: str
    server: DaphneServer | None = None

    def run(self, **options: Any) -> None:
        autoreload.autoreload_started.connect(watch_static_files)
        self.stopped = threading.Event()
        try:
            super().run(**options)
        finally:
            # The reloader runs the server in a thread, which would die with marks unsaved.
            if self.server and not self.stopped.is_set():
                self.server.stop_from_another_thread()
                self.stopped.wait(STOP_SECONDS)

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        build_frontend()
        # Named after the files, which the build may have changed since the settings were read.
        root = Path(str(settings.STATIC_ROOT))
        settings.STATIC_ROOT = root.with_name(folder_name(settings.STATIC_SOURCES))
        if not options["skip_checks"]:
            self.check()
        try:
            self.server = DaphneServer(
                self.addr, int(self.port), caller=True, signal_handlers=not options["use_reloader"]
            )
            self.server.run()
        except CommandError as error:
            self.stderr.write(str(error))
            os._exit(1)  # `sys.exit` would end only the reloader's thread.
        finally:
            self.stopped.set()
