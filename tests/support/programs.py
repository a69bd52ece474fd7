"""The programs that the tests and linters need: finding them, and installing those missing.

`make` runs this file before there is a virtual environment, so it needs only the standard library.
"""

import contextlib
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

PACKAGES = {
    "chromium-headless-shell": (
        "chromium-headless-shell",
        "fonts-liberation",
        "fonts-noto-core",
        "fonts-noto-color-emoji",
    ),
    "WebKitWebDriver": ("webkit2gtk-driver",),
    "Xvfb": ("xvfb",),
    "firefox-esr": ("firefox-esr",),
    "pdftotext": ("poppler-utils",),
    "redis-server": ("redis-server",),
    "postgres": ("postgresql",),
    "pgbouncer": ("pgbouncer",),
    "nginx": ("nginx",),
    "openssl": ("openssl",),
    "pgrep": ("procps",),
    "git": ("git",),
    "node": ("nodejs",),
    "npm": ("npm",),
    "venv": ("python3-venv",),
}
"""Debian's, by program."""
OTHER_NAMES = {
    "chromium-headless-shell": ("chromium", "chromium-browser", "google-chrome"),
    "firefox-esr": ("firefox",),
}
SERVICES = ("redis-server", "postgresql", "pgbouncer", "nginx")
POLICY = Path("/usr/sbin/policy-rc.d")
MISSING = "Not installed: "


def find(name):
    """The path of a program, also where Debian keeps it off PATH; or None."""
    if name == "venv":
        return find_spec("ensurepip") and sys.executable
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([*map(str, debian), os.environ.get("PATH", ""), "/usr/sbin"])
    found = (shutil.which(each, path=path) for each in (name, *OTHER_NAMES.get(name, ())))
    return next(filter(None, found), None)


def program(name, part_of=None):
    """The path of a program. Without it, the test that asks is skipped."""
    return find(name) or skip_for_want_of(part_of or name)


def skip_for_want_of(name):
    import pytest

    pytest.skip(MISSING + name)


def how_to_get(names):
    return "sudo apt-get install " + " ".join(each for name in names for each in PACKAGES[name])


def install(names):
    """False if it cannot be done here."""
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if not shutil.which("apt-get") or (sudo and not shutil.which("sudo")):
        return False
    packages = [each for name in names for each in PACKAGES[name]]
    print(f"Installing with {' '.join([*sudo, 'apt-get'])}: {' '.join(packages)}", flush=True)

    def as_root(*command, **options):
        subprocess.run([*sudo, *command], check=True, **options)

    apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "--yes")
    try:
        with _no_service_started(as_root):
            as_root(*apt, "update")
            as_root(
                *apt, "install", "--no-install-recommends", *packages, stdout=subprocess.DEVNULL
            )
        for service in set(packages) & set(SERVICES):
            as_root("update-rc.d", service, "disable")  # Or it would start at the next boot.
    except subprocess.CalledProcessError:
        return False
    return True


@contextlib.contextmanager
def _no_service_started(as_root):
    """The tests start their own servers. Debian would start each as it is installed."""
    if POLICY.exists():
        yield
        return
    as_root("install", "--mode=755", "/dev/stdin", POLICY, input=b"#!/bin/sh\nexit 101\n")
    try:
        yield
    finally:
        as_root("rm", POLICY)


def main(arguments):
    """Install the named programs; or with `--optional` try for all, and never fail."""
    is_optional = arguments == ["--optional"]
    wanted = [name for name in PACKAGES if name != "venv"] if is_optional else arguments
    missing = [name for name in wanted if not find(name)]
    if missing and not install(missing) and not is_optional:
        sys.exit(f"{MISSING}{', '.join(missing)}. On Debian or Ubuntu: {how_to_get(missing)}")


if __name__ == "__main__":
    main(sys.argv[1:])
