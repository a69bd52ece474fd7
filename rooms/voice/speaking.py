"""Speech from the Kokoro model, which is given eSpeak NG's phonemes."""

import array
import functools
import importlib
import json
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Any

from rooms.language.languages import Voice

MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
VOICE_FILES = "kokoro-js@1.2.1"
"""The npm package, by the model's maker, that holds its voices."""
SAMPLES_A_SECOND = 24_000

# The model works out how many steps each phoneme lasts, but does not give that out.
_DURATIONS = "/encoder/Clip_output_0"
_SAMPLES_A_STEP = 600
_STYLE_FLOATS = 256
_QUIET_SAMPLES = 240
# Sounds that eSpeak ties together and the model has one letter for.
_TIED = {
    "a^ɪ": "I", "a^ʊ": "W", "e^ɪ": "A", "ə^ʊ": "Q", "ɔ^ɪ": "Y",
    "d^ʒ": "ʤ", "t^ʃ": "ʧ", "e^ə": "ɛː", "i^ə": "ɪə", "ə^l": "ᵊl",
    "ã": "a\N{COMBINING TILDE}", "ẽ": "e\N{COMBINING TILDE}", "ĩ": "i\N{COMBINING TILDE}",
    "õ": "o\N{COMBINING TILDE}", "ũ": "u\N{COMBINING TILDE}",
}  # fmt: skip


def run(command: str, given: bytes = b"") -> bytes:
    try:
        done = subprocess.run(command.split(), input=given, capture_output=True)
    except FileNotFoundError:
        raise SystemExit(f"Recording needs {command.split()[0]}. See docs/voice.md.") from None
    if done.returncode:
        raise SystemExit(f"`{command}` failed: {done.stderr.decode()}")
    return done.stdout


def phonemes(voice: Voice, words: str, *, otherwise: bool = False) -> str:
    for pattern, spelling in voice.spellings.items():
        words = re.sub(pattern, spelling, f"{words} ")
    clauses = run(f"espeak-ng -q -v {voice.espeak} --ipa --tie=^ -b 1", words.encode()).decode()
    sounds = re.sub(r"\(.*?\)", "", ", ".join(clauses.strip().splitlines()))
    for tied, letter in _TIED.items():
        sounds = sounds.replace(tied, letter)
    for pattern, nearest in voice.phonemes.items():
        sounds = re.sub(pattern, nearest, sounds)
    for pattern, other in voice.retakes.items() if otherwise else ():
        sounds = re.sub(pattern, other, sounds)
    return sounds.replace("^", "")


@functools.cache
def _model() -> tuple[Any, dict[str, int]]:
    onnx, runtime, hub = map(importlib.import_module, ("onnx", "onnxruntime", "huggingface_hub"))
    model = onnx.load(hub.hf_hub_download(MODEL, "onnx/model.onnx"))
    model.graph.output.append(onnx.ValueInfoProto(name=_DURATIONS))
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    tokenizer = json.loads(Path(hub.hf_hub_download(MODEL, "tokenizer.json")).read_bytes())
    return runtime.InferenceSession(model.SerializeToString(), options), tokenizer["model"]["vocab"]


@functools.cache
def _styles(name: str) -> "array.array[float]":
    """A voice: a style for each length of sentence."""
    with tempfile.TemporaryDirectory() as folder:
        packed = run(f"npm pack --silent --pack-destination {folder} {VOICE_FILES}").decode()
        with tarfile.open(Path(folder) / packed.strip()) as package:
            package.extract(f"package/voices/{name}.bin", folder, filter="data")
        return array.array("f", Path(folder, f"package/voices/{name}.bin").read_bytes())


def speak(voice: Voice, words: str, speed: float, otherwise: bool) -> bytes:
    """32-bit floats. Unless `otherwise`, the words follow the voice's carrier and are cut out."""
    session, letters = _model()
    before = f"{phonemes(voice, voice.carrier)}, " if voice.carrier and not otherwise else ""
    sounds = phonemes(voice, words, otherwise=otherwise) + words[-1].replace("।", ".")
    head, body = ([letters[each] for each in part if each in letters] for part in (before, sounds))
    style_at = (len(head) + len(body)) * _STYLE_FLOATS
    wave, durations = session.run(
        None,
        {
            "input_ids": [[0, *head, *body, 0]],
            "style": [list(_styles(voice.kokoro)[style_at : style_at + _STYLE_FLOATS])],
            "speed": [speed],
        },
    )
    samples, steps = wave.ravel(), durations.ravel()
    if not before:
        return bytes(samples.tobytes())
    # The sound runs a little ahead of the durations, so cut where the pause is quietest.
    comma, first = (int(steps[:upto].sum()) for upto in (len(head) - 1, len(head) + 1))
    starts = range((comma - 2) * _SAMPLES_A_STEP, first * _SAMPLES_A_STEP, _QUIET_SAMPLES)
    cut = min(starts, key=lambda at: abs(samples[at : at + 2 * _QUIET_SAMPLES]).sum())
    return bytes(samples[cut + _QUIET_SAMPLES :].tobytes())
