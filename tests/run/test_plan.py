import os
import re

import pytest

from command import save
from pdflayout.run.plan import plan


@pytest.fixture
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *names: [save(tmp_path / name, b"") for name in names]


def names(*inputs, ignore_case=True):
    return {str(entry.source): str(entry.name) for entry in plan(inputs, ".txt", ignore_case=ignore_case)}


def test_folders_are_mirrored_and_files_are_not(tree):
    tree("in/a.pdf", "in/sub/B.PdF", "in/notes.txt", "in/d.pdf/e.pdf", "other/v1.2")
    assert names("in", "other/v1.2") == {
        "in/a.pdf": "a.txt",
        "in/sub/B.PdF": "sub/B.txt",
        "in/d.pdf/e.pdf": "d.pdf/e.txt",
        "other/v1.2": "v1.2.txt",
    }


def test_inputs_keep_their_order(tree):
    tree("in/sub/a.pdf", "in/b.pdf", "z.pdf")
    assert list(names("z.pdf", "in")) == ["z.pdf", "in/b.pdf", "in/sub/a.pdf"]


def test_a_file_given_twice_is_converted_once_to_its_place_in_the_tree(tree):
    tree("in/sub/a.pdf")
    assert list(names("in/sub/a.pdf", "in", "./in/sub/../sub/a.pdf").values()) == ["sub/a.txt"]


def test_files_of_one_name_get_the_folders_that_tell_them_apart(tree):
    tree("x/2024/report.pdf", "x/2025/report.pdf", "x/2025/other.pdf")
    expected = {
        "x/2024/report.pdf": "2024/report.txt",
        "x/2025/report.pdf": "2025/report.txt",
        "x/2025/other.pdf": "other.txt",
    }
    assert names("x/2024", "x/2025") == names(*reversed(expected)) == expected


@pytest.mark.parametrize(
    "pair", [("a.pdf", "a.PDF"), ("a.pdf", "A.pdf"), ("\xe9.pdf", "e\u0301.pdf"), ("a", "a.pdf")]
)
def test_names_that_a_file_system_may_confuse_get_digests(pair):
    outputs = names(*pair)
    assert len(set(outputs.values())) == 2
    assert all(re.fullmatch(r".+-[0-9a-f]{8}\.txt", name) for name in outputs.values())
    assert names(*reversed(pair)) == outputs


def test_letter_case_keeps_names_apart_where_the_file_system_heeds_it():
    assert names("a.pdf", "A.pdf", ignore_case=False) == {"a.pdf": "a.txt", "A.pdf": "A.txt"}


def test_an_output_gives_way_to_a_folder_of_its_name(tree):
    tree("in/a.pdf", "in/a.txt/b.pdf")
    outputs = names("in")
    assert outputs["in/a.txt/b.pdf"] == "a.txt/b.txt" and outputs["in/a.pdf"].startswith("a-")


def test_links_are_followed_but_not_in_circles(tree):
    tree("in/a.pdf", "elsewhere/b.pdf")
    os.symlink("../elsewhere", "in/link")
    os.symlink("../in", "elsewhere/back")
    os.symlink("gone", "in/broken.pdf")
    os.mkfifo("in/pipe.pdf")
    assert sorted(names("in").values()) == ["a.txt", "broken.txt", "link/b.txt"]


def test_a_folder_and_a_link_to_it_are_both_mirrored(tree):
    tree("in/2025/a.pdf")
    os.symlink("2025", "in/latest")
    assert names("in") == {"in/2025/a.pdf": "2025/a.txt", "in/latest/a.pdf": "latest/a.txt"}


def test_a_folder_without_pdfs_is_an_error(tree):
    tree("in/notes.txt")
    (entry,) = plan(["in"], ".txt")
    assert "no PDF files" in str(entry.error)
