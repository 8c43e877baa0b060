import io
import os
import stat

import pytest

from command import files_in, numbered, save
from pdflayout import OutputError
from pdflayout.run.destination import open_output


def write(path, data=b"new"):
    with open_output(path) as stream:
        stream.write(data)
        stream.commit()


@pytest.mark.parametrize("earlier", [b"earlier", b""])
def test_nothing_changes_before_the_commit(tmp_path, earlier):
    path = save(tmp_path / "out.txt", earlier)
    with open_output(path) as stream:
        stream.write(b"half")
    assert (files_in(tmp_path), path.read_bytes()) == (["out.txt"], earlier)


def test_a_new_file_follows_the_umask(tmp_path):
    umask = os.umask(0o027)
    try:
        write(tmp_path / "out.txt")
    finally:
        os.umask(umask)
    assert stat.S_IMODE((tmp_path / "out.txt").stat().st_mode) == 0o640


@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_a_replaced_file_keeps_its_mode_and_the_draft_reveals_no_more(tmp_path, mode):
    path = save(tmp_path / "out.txt", b"earlier")
    path.chmod(mode)
    with open_output(path) as stream:
        (draft,) = tmp_path.glob(".*")
        assert not stat.S_IMODE(draft.stat().st_mode) & ~mode
        stream.commit()
    assert stat.S_IMODE(path.stat().st_mode) == mode


@pytest.mark.parametrize("exists", [True, False])
def test_a_link_stays_a_link(tmp_path, exists):
    target = tmp_path / "target.txt"
    if exists:
        save(target, b"earlier")
    (tmp_path / "link").symlink_to(target)
    write(tmp_path / "link")
    assert (tmp_path / "link").is_symlink() and target.read_bytes() == b"new"


def test_a_hard_link_sees_the_new_text(tmp_path):
    path = save(tmp_path / "out.txt", b"earlier")
    (tmp_path / "twin").hardlink_to(path)
    write(path)
    assert (tmp_path / "twin").read_bytes() == b"new"


def test_a_callers_temporary_file_can_be_read_through_its_handle(tmp_path):
    with (tmp_path / "tmp").open("w+b") as handle:
        write(tmp_path / "tmp")
        assert handle.read() == b"new"


def test_a_named_pipe_is_written_directly(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write(tmp_path / "pipe")
        assert reader.read() == b"new"


def test_the_longest_name_works(tmp_path):
    write(tmp_path / ("n" * 255))
    assert files_in(tmp_path) == ["n" * 255]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.pdf", b"<html>"),
        ("a.PDF", b""),
        ("download", numbered(1)),
        ("mail", b"junk\n" * 100 + numbered(1)),
    ],
    ids=range(4),
)
def test_a_pdf_is_never_overwritten(tmp_path, name, data):
    path = save(tmp_path / name, data)
    (tmp_path / "link.txt").symlink_to(path)
    for output in (path, tmp_path / "link.txt"):
        with pytest.raises(OutputError, match="will not overwrite the PDF"):
            write(output)
    assert path.read_bytes() == data


def test_text_about_pdfs_is_overwritten(tmp_path):
    path = save(tmp_path / "out.txt", b"A file starts with %PDF-1.7 and a comment.")
    write(path)
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing/out.txt", "its folder does not exist"),
        (".", "it is a folder"),
        ("new/", "it is a folder"),
        ("new.pdf", "use convert_many"),
    ],
)
def test_places_that_cannot_be_written(tmp_path, name, cause):
    with pytest.raises(OutputError, match=cause):
        write(f"{tmp_path}/{name}")
    assert os.listdir(tmp_path) == []


def test_a_file_that_takes_a_little_at_a_time_gets_everything():
    class Trickle(io.BytesIO):
        def write(self, data):
            return super().write(data[:2])

    file = Trickle()
    write(file, b"all of it")
    assert file.getvalue() == b"all of it"
