import json
import os

import pytest

from tambola_site.server import collecting


@pytest.fixture
def sources(tmp_path, settings):
    folder = tmp_path / "sources"
    folder.mkdir()
    (folder / "first.js").write_text('a||import("./second.js").then(b);\n')
    (folder / "second.js").write_text("export const ink = 1;\n")
    settings.STATICFILES_DIRS = [folder]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATIC_ROOT = tmp_path / collecting.folder_name([folder])
    return folder


def test_a_module_imports_the_hashed_name_of_another(sources, settings):
    collecting.collect()
    hashed = json.loads((settings.STATIC_ROOT / "staticfiles.json").read_text())["paths"]
    assert hashed["second.js"] != "second.js"
    assert hashed["second.js"] in (settings.STATIC_ROOT / hashed["first.js"]).read_text()


def test_the_folder_changes_only_when_a_source_does(sources, settings):
    assert collecting.folder_name([sources]) == settings.STATIC_ROOT.name
    (sources / "second.js").write_text("export const ink = 22;\n")
    assert collecting.folder_name([sources]) != settings.STATIC_ROOT.name


def test_a_failed_collection_leaves_nothing_to_be_served(sources, tmp_path):
    (sources / "second.js").unlink()
    with pytest.raises(ValueError, match=r"second\.js"):
        collecting.collect()
    assert list(tmp_path.iterdir()) == [sources]


def test_only_our_own_old_folders_are_pruned(tmp_path):
    for age, name in enumerate(["photos", *(f"collected-{letter}" for letter in "abcde")]):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (age, age))
    collecting.prune(tmp_path)
    left = sorted(path.name for path in tmp_path.iterdir())
    assert left == ["collected-c", "collected-d", "collected-e", "photos"]


def test_folders_in_recent_use_are_kept(tmp_path):
    for letter in "abcde":
        (tmp_path / f"collected-{letter}").mkdir()
    collecting.prune(tmp_path)
    assert len(list(tmp_path.iterdir())) == 5
