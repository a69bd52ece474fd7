"""The recordings that ship with the site: for each language, an index and packs of clips."""

import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent.parent / "static" / "voice"


def index_of(language: str, folder: Path = FOLDER) -> dict[str, Any]:
    """Empty for a language that has not been recorded."""
    path = folder / f"{language}.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


@cache
def files_of(language: str) -> dict[str, str]:
    """Static names: the index under the language's code, and each pack under `code_pack`."""
    packs = dict.fromkeys(clip["pack"] for clip in index_of(language).get("clips", {}).values())
    index = {language: f"voice/{language}.json"} if packs else {}
    return index | {f"{language}_{pack}": f"voice/{language}-{pack}.mp3" for pack in packs}


@cache
def longest_number_s(language: str) -> float:
    clips = index_of(language).get("clips", {})
    return max((clips[key]["seconds"] for key in clips if key.startswith("number.")), default=1)
