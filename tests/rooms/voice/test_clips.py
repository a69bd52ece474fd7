"""The caller's words, and the recordings that ship with the site."""

import json
import shutil

import pytest
from django.template.loader import render_to_string

from game.catalogue import CATALOGUE, CLASSIC
from rooms.voice import record
from rooms.voice.listening import wrong_letters
from rooms.voice.phrases import lead, names, nicknames, packs, prize_names

LANGUAGES = list(record.VOICES)
NICKNAMES = nicknames("en")


def test_all_clips_together_fit_in_three_megabytes():
    assert sum(path.stat().st_size for path in record.FOLDER.iterdir()) <= 3_000_000


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_phrase_has_a_clip_of_its_present_words(language):
    phrases = {key: words for pack in packs(language).values() for key, words in pack.items()}
    clips = record.recorded(language)
    recorded = {key: words for key, (words, _) in clips.items()}
    assert recorded == phrases, "Run `python -m rooms.voice.record`; see docs/voice.md."
    assert {f"prize.{key}" for key in CATALOGUE} <= set(clips)
    for key, (_, sound) in clips.items():
        assert sound[:2] == b"\xff\xf3", f"{key} does not begin with an MP3 frame"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_number_fits_the_fast_pace_and_with_its_digits_the_normal_pace(language):
    clips = json.loads((record.FOLDER / f"{language}.json").read_bytes())["clips"]
    for number in range(1, 91):
        name_s, lead_s = (clips[f"{kind}.{number}"]["seconds"] for kind in ("number", "lead"))
        assert 0.2 < name_s < 1.6
        assert name_s + lead_s < 3.1


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_numbers_share_a_name(language):
    assert len(names(language)) == len(set(names(language))) == 91


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_prizes_share_a_name(language):
    assert len(set(prize_names(language).values())) == len(CATALOGUE)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_classic_prizes_have_a_pack_to_themselves(language):
    assert set(packs(language)["prizes"]) == {f"prize.{key}" for key in CLASSIC}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_gives_the_address_of_every_pack(language):
    page = render_to_string("parts/sound_buttons.html")
    for pack in packs(language):
        assert f'data-{language}_{pack}="/static/voice/{language}-{pack}.' in page


def test_each_number_has_a_nickname_of_its_own():
    assert list(NICKNAMES) == list(range(1, 91))
    assert len(set(NICKNAMES.values())) == 90
    assert (NICKNAMES[22], NICKNAMES[90]) == ("Two little ducks", "Top of the shop")


@pytest.mark.parametrize(
    ("language", "number", "call"),
    [
        ("en", 7, "Single number, seven"),
        ("en", 23, "two and three, twenty-three"),
        ("en", 30, "three and zero, thirty"),
        ("en", 66, "Both the sixes, sixty-six"),
        ("ne", 55, "दुवै पाँच, पचपन्न"),
        ("ne", 89, "आठ र नौ, उनान्नब्बे"),
        ("hi", 79, "सात और नौ, उन्यासी"),
    ],
)
def test_a_number_is_called_the_callers_way(language, number, call):
    assert f"{lead(language, number)}, {names(language)[number]}" == call


def test_recording_again_makes_only_what_is_missing(tmp_path, monkeypatch):
    folder = shutil.copytree(record.FOLDER, tmp_path / "voice")
    before = record.recorded("hi", folder)
    index = json.loads((folder / "hi.json").read_bytes())
    del index["clips"]["number.5"]
    (folder / "hi.json").write_text(json.dumps(index))
    monkeypatch.setattr(record, "record", lambda *_: b"new")
    assert record.update("hi", folder=folder) == 1
    assert record.recorded("hi", folder) == before | {"number.5": ("नम्बर पाँच", b"new")}


@pytest.mark.parametrize(
    ("language", "number", "heard", "wrong"),
    [
        ("en", 23, "Twenty three.", 0),
        ("en", 23, "23", 0),
        ("en", 13, "30", 3),
        ("en", 7, "", 5),
        ("hi", 23, "नम्बर्तेईस", 0),
        ("hi", 23, "नमबर तेइस", 1),
        ("hi", 8, "नंबर", 2),
        ("ne", 7, "नम्बर ७", 0),
    ],
)
def test_only_the_letters_of_a_numbers_own_name_are_counted(language, number, heard, wrong):
    assert wrong_letters(language, number, heard).in_name == wrong
