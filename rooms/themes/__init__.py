"""A party's look. Each theme is a folder of rooms/static/themes: see docs/parties.md."""

import json
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

FOLDER = Path(__file__).parent.parent / "static" / "themes"
USUAL = "classic"
"""Every page's own stylesheet holds it."""
COLOUR = re.compile("#[0-9a-fA-F]{6}")

_BRIGHTEST = 0.12
"""The luminance at which a colour still reads on tinted paper, and white reads on it."""


@dataclass(frozen=True)
class Theme:
    order: int
    names: dict[str, str]
    """By language."""
    shades: dict[str, float] = field(default_factory=dict)
    """The colours that the host's own replaces, and how bright each is beside it."""


_FOUND = {
    path.parent.name: Theme(**json.loads(path.read_bytes())) for path in FOLDER.glob("*/theme.json")
}
THEMES = dict(sorted(_FOUND.items(), key=lambda each: each[1].order))


def known(name: str | None) -> str:
    """A stored party may name a theme whose folder has since been removed."""
    return name if name and name in THEMES else USUAL


@lru_cache(maxsize=64)
def stylesheet(name: str, colour: str = "") -> str:
    """With its art inside, so that a theme costs one request."""
    shades = THEMES[name].shades if colour else {}
    own = {usual: _shade(colour, brightness) for usual, brightness in shades.items()}

    def read(file: str) -> str:
        written = (FOLDER / name / file).read_text(encoding="utf-8").strip()
        return COLOUR.sub(lambda found: own.get(found[0], found[0]), written)

    def inlined(found: re.Match[str]) -> str:
        return f'url("data:image/svg+xml,{quote(read(found[1]), safe=" /=:,()")}")'

    return re.sub(r'url\("([\w-]+\.svg)"\)', inlined, read("theme.css"))


def _shade(colour: str, brightness: float) -> str:
    channels = [float(each) for each in bytes.fromhex(colour[1:])]
    while _luminance(channels) > _BRIGHTEST:
        channels = [each * 0.97 for each in channels]
    return "#" + bytes(int(each * brightness) for each in channels).hex()


def _luminance(channels: list[float]) -> float:
    """As WCAG defines it, but for the darkest few levels, where the difference is slight."""
    red, green, blue = (((each / 255 + 0.055) / 1.055) ** 2.4 for each in channels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
