"""Collects the static files when they change, so that nobody runs `collectstatic`."""

import hashlib
import shutil
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.management.commands.collectstatic import Command as CollectStatic
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

PREFIX = "collected-"
# An older server may still be serving from an older folder.
KEEP_NEWEST = 3
KEEP_SECONDS = 3600


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Otherwise `import()` keeps the plain name, and a phone mixes scripts from two versions.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*.js", ((r'(?P<matched>import\("(?P<url>[^"]+)"\))', 'import("%(url)s")'),)),
    )


def folder_name(sources: Iterable[Path]) -> str:
    """A name that changes whenever a file under `sources` does."""
    digest = hashlib.sha256()
    for source in sources:
        for path in sorted(source.rglob("*")):
            if path.is_file():
                status = path.stat()
                digest.update(repr((str(path), status.st_size, status.st_mtime_ns)).encode())
    return PREFIX + digest.hexdigest()[:16]


def collect() -> None:
    """Make sure that STATIC_ROOT is whole. Safe in several processes at once."""
    root = Path(str(settings.STATIC_ROOT))
    if root.is_dir():
        root.touch()
    else:
        _build(root)
    prune(root.parent)


def _build(root: Path) -> None:
    draft = Path(tempfile.mkdtemp(prefix=PREFIX + "draft-", dir=root.parent))
    try:
        command = CollectStatic()
        command.storage = Storage(location=draft)
        call_command(command, interactive=False, verbosity=0)
        try:
            draft.rename(root)
        except OSError:
            if not root.is_dir():  # Otherwise another process finished the same work first.
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def prune(parent: Path) -> None:
    used_at = {}
    for path in parent.glob(PREFIX + "*"):
        try:
            used_at[path] = path.stat().st_mtime
        except FileNotFoundError:
            continue  # Another process renamed or pruned it.
    for path in sorted(used_at, key=used_at.__getitem__)[:-KEEP_NEWEST]:
        if time.time() - used_at[path] > KEEP_SECONDS:
            shutil.rmtree(path, ignore_errors=True)
