"""Makes one clip: speaks it, trims it, levels it and, for a number, keeps the clearest take."""

import array
import math
from typing import NamedTuple

from rooms.language.languages import LANGUAGES
from rooms.voice import speaking
from rooms.voice.listening import hear, wrong_letters

# One rate throughout, so that any clips can be joined into one stream.
KILOBITS_A_SECOND = 24
SAMPLES_A_SECOND = 16_000
LOUDNESS = 0.12
"""The root mean square of every clip, where 1 is the most that a sample can be."""
LONGEST_NUMBER_S = 1.55
DOUBTFUL = 0.2
"""A number is taken again if more than this share of its letters is misheard."""


class Take(NamedTuple):
    speed: float = 1
    pause: bool = False
    """After the word that comes before a number."""
    otherwise: bool = False
    """With the voice's `retakes`, and without its carrier."""
    ending: str = "."


TAKES = (
    Take(),
    Take(0.9, pause=True, otherwise=True),
    Take(1.08, otherwise=True, ending="!"),
    Take(0.9, pause=True),
    Take(1.12, pause=True, otherwise=True),
    Take(1.08, pause=True, ending="!"),
)

_FLOATS = "-t raw -e float -b 32 -c 1 -L"
_TRIM = "silence 1 0.005 0.8% reverse"


def seconds_of(clip: bytes) -> float:
    return round(len(clip) * 8 / (KILOBITS_A_SECOND * 1000), 2)


def take(language: str, words: str, how: Take) -> bytes:
    """Bare MP3 frames."""
    trimmed = speaking.run(
        f"sox -V1 {_FLOATS} -r {speaking.SAMPLES_A_SECOND} - {_FLOATS} - "
        f"gain -n -6 highpass 80 rate {SAMPLES_A_SECOND} {_TRIM} {_TRIM}",
        speaking.speak(LANGUAGES[language].voice, words, how.speed, how.otherwise),
    )
    samples = array.array("f", trimmed)
    gain = LOUDNESS / math.sqrt(sum(each * each for each in samples) / len(samples))
    # The curve rounds off the rare peak that would clip.
    levelled = array.array("h", (round(math.tanh(each * gain) * 32767) for each in samples))
    kilohertz = SAMPLES_A_SECOND / 1000
    return speaking.run(
        f"lame --quiet -r -s {kilohertz} --resample {kilohertz} -m m -t --lowpass 7 "
        f"--cbr -b {KILOBITS_A_SECOND} - -",
        levelled.tobytes(),
    )


def clearest(language: str, number: int, words: str) -> bytes:
    heard = []
    for how in TAKES:
        spoken = words.replace(" ", ", ", how.pause) + how.ending
        clip = take(language, spoken, how)
        if seconds_of(clip) > LONGEST_NUMBER_S:
            continue
        wrong = wrong_letters(language, number, hear(language, clip))
        heard.append((2 * wrong.in_name + wrong.in_all, clip))
        if wrong.in_name <= wrong.of_name * DOUBTFUL and wrong.in_all <= wrong.of_all * DOUBTFUL:
            break
    if not heard:
        raise SystemExit(f"“{words}” takes over {LONGEST_NUMBER_S} s to say at every speed.")
    return min(heard, key=lambda each: each[0])[1]
