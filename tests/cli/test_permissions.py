"""Files and folders that the user may not read or write."""

import os
import shutil
import subprocess

import pytest

from command import COMMAND, files_in, line, only_line, pdf, run, save

# Root may do anything, unless it gives up these powers.
WITHOUT_POWERS = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"]


@pytest.fixture
def as_user(tmp_path):
    if os.geteuid():
        return run
    secret = save(tmp_path / "secret", b"")
    secret.chmod(0)
    if not shutil.which("setpriv"):
        pytest.skip("permissions do not bind root, and setpriv is not installed")
    probes = [subprocess.run([*WITHOUT_POWERS, *p], capture_output=True) for p in (["true"], ["cat", secret])]
    if probes[0].returncode or not probes[1].returncode:
        pytest.skip("permissions do not bind root, and it cannot give up its powers here")
    return lambda *arguments: run(*WITHOUT_POWERS[1:], COMMAND, *arguments, program="setpriv")


@pytest.fixture
def hello(tmp_path):
    return save(tmp_path / "in" / "hello.pdf", pdf(line("Hello")))


def test_an_unreadable_input(as_user, hello):
    hello.chmod(0)
    done = as_user(hello)
    assert done.returncode == 1 and "permission denied" in only_line(done.stderr).lower()


def test_a_read_only_output_is_not_replaced(as_user, hello, tmp_path):
    output = save(tmp_path / "out.txt", b"earlier")
    output.chmod(0o444)
    done = as_user(hello, output)
    assert (done.returncode, output.read_bytes()) == (2, b"earlier")
    assert "permission denied" in only_line(done.stderr)


def test_a_read_only_folder_takes_no_new_file_but_its_files_can_be_rewritten(as_user, hello, tmp_path):
    output = save(tmp_path / "out" / "old.txt", b"a longer earlier text")
    output.parent.chmod(0o555)
    assert as_user(hello, output.with_name("new.txt")).returncode == 2
    assert as_user("-d", output.parent, hello).returncode == 2
    assert as_user(hello, output).returncode == 0
    assert (files_in(output.parent), output.read_bytes()) == (["old.txt"], b"Hello\n\f")


def test_an_unreadable_folder_fails_in_a_batch(as_user, hello, tmp_path):
    (hello.parent / "private").mkdir(mode=0)
    done = as_user("-d", tmp_path / "out", hello.parent)
    assert (done.returncode, files_in(tmp_path / "out")) == (1, ["hello.txt"])
    assert "private: this folder cannot be read" in done.stderr
