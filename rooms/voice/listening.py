"""Whisper listens to a number's clip, and its mistakes are counted in letters."""

import functools
import hashlib
import importlib
import io
import re
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from game.typed import normalized
from rooms.language.languages import LANGUAGES
from rooms.voice.phrases import names

MODEL = "openai/whisper-small"
WINDOW_SAMPLES = 30 * 16_000


class Wrong(NamedTuple):
    """Letters misheard, and letters in all: of what a clip says, and of the number's name alone."""

    in_all: int
    of_all: int
    in_name: int
    of_name: int


def _cache() -> Path:
    return Path(importlib.import_module("huggingface_hub").cached_assets_path("tambola", "whisper"))


@functools.cache
def _whisper() -> Any:
    folder = _cache() / "model"
    if not (folder / "model.bin").exists():
        converters = importlib.import_module("ctranslate2.converters")
        converter = converters.TransformersConverter(MODEL, copy_files=["tokenizer.json"])
        converter.convert(str(folder), quantization="int8", force=True)
    whisper = importlib.import_module("faster_whisper").WhisperModel
    return whisper(str(folder), compute_type="int8", cpu_threads=1)


def hear(language: str, clip: bytes) -> str:
    """What Whisper writes down, told the language and nothing else. It is asked only once."""
    kept = _cache() / f"{language}-{hashlib.sha256(clip).hexdigest()}.txt"
    if not kept.exists():
        # Unless the rest of its half-minute is true silence, Whisper invents endings.
        sound = importlib.import_module("faster_whisper").decode_audio(io.BytesIO(clip))
        parts, _ = _whisper().transcribe(
            importlib.import_module("numpy").pad(sound, (0, WINDOW_SAMPLES - len(sound))),
            language=language,
            beam_size=1,
            temperature=0,
            without_timestamps=True,
            max_new_tokens=40,
        )
        kept.write_text("".join(part.text for part in parts).strip(), encoding="utf-8")
    return kept.read_text(encoding="utf-8")


def _letters(words: str) -> str:
    spelt = normalized(words, "NFD").casefold()
    return "".join(each for each in spelt if unicodedata.category(each)[0] in "LMN")


def _distance(one: str, other: str) -> int:
    """The fewest letters to add, drop or change."""
    row = list(range(len(other) + 1))
    for at, letter in enumerate(one, start=1):
        above, row = row, [at]
        for column, against in enumerate(other):
            changed = above[column] + (letter != against)
            row.append(min(changed, above[column + 1] + 1, row[column] + 1))
    return row[-1]


def wrong_letters(language: str, number: int, heard: str) -> Wrong:
    """Figures count as their names."""
    named = names(language)
    spelt = re.sub(r"\d+", lambda n: named[int(n[0])] if int(n[0]) < len(named) else n[0], heard)
    written, before = _letters(spelt), _letters(LANGUAGES[language].caller.before_number)
    start = min(range(len(written) + 1), key=lambda at: (_distance(written[:at], before), -at))
    name = _letters(named[number])
    # With no space between the words, Whisper joins them with a virama.
    in_name = _distance(written[start:].lstrip("\N{DEVANAGARI SIGN VIRAMA}"), name)
    return Wrong(_distance(written, before + name), len(before + name), in_name, len(name))
