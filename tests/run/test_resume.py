import json
import os
import shutil
import signal

import pytest

import pdflayout
from command import LEDGER, SCAN, hold_open, line, never_ending, pdf, run, save, start, wait_for
from sample_pages import GOLDENS


def statuses(source, folder, **options):
    return [
        result.status for result in pdflayout.convert_many([source], folder, resume=True, jobs=1, **options)
    ]


@pytest.fixture
def source(tmp_path):
    return save(tmp_path / "in" / "a.pdf", pdf(line("First")))


def test_other_options_or_another_input_are_converted_again(source, tmp_path):
    out = tmp_path / "out"
    assert [statuses(source, out), statuses(source, out)] == [["converted"], ["skipped"]]
    assert [statuses(source, out, mode="raw"), statuses(source, out)] == [["converted"], ["converted"]]
    namesake = save(tmp_path / "other" / "a.pdf", pdf(line("Other")))
    os.utime(namesake, (0, 0))
    assert (statuses(namesake, out), (out / "a.txt").read_text()) == (["converted"], "Other\n\f")


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs the tesseract program")
def test_following_the_advice_to_use_ocr_converts_what_needs_it(source, tmp_path):
    mixed, out = save(tmp_path / "b.pdf", pdf(line("Text"), SCAN)), tmp_path / "out"
    assert statuses(source, out) == statuses(mixed, out) == ["converted"]
    assert (statuses(source, out, ocr=True), statuses(mixed, out, ocr=True)) == (["skipped"], ["converted"])


def test_strict_remembers_an_unreadable_page(tmp_path):
    arguments = (
        "--strict",
        "--resume",
        "-d",
        tmp_path / "out",
        save(tmp_path / "b.pdf", pdf(line("Text"), SCAN)),
    )
    first, second = run(*arguments), run(*arguments)
    assert (first.returncode, second.returncode, "1 skipped" in second.stderr) == (4, 4, True)


def test_the_record_holds_no_password(tmp_path):
    assert statuses(GOLDENS / "cases" / "needs_password.pdf", tmp_path, password="tiller") == ["converted"]
    assert b"tiller" not in (tmp_path / LEDGER).read_bytes()


def test_a_folder_of_the_first_release_is_judged_by_its_times(source, tmp_path):
    output = save(tmp_path / "out" / "a.txt", b"made earlier")
    os.utime(source, (1000, 1000))
    assert (statuses(source, output.parent), output.read_bytes()) == (["skipped"], b"made earlier")
    os.utime(output, (10, 10))
    assert statuses(source, output.parent) == ["converted"]


def test_a_run_that_was_killed_is_taken_up(source, tmp_path):
    out, slow = tmp_path / "out", never_ending(tmp_path / "in" / "slow")
    process = start("-j", 2, "-d", out, source, slow)
    with hold_open(slow):
        wait_for(lambda: b"converted" in (out / LEDGER).read_bytes())
        process.send_signal(signal.SIGKILL)
        process.communicate()
    with open(out / LEDGER, "ab") as ledger:
        ledger.write(b'{"schema_version": 1, "output": "a.t')
    slow.unlink()
    assert statuses(source, out) == ["skipped"]
    assert [statuses(save(slow, pdf(line("Late"))), out), statuses(slow, out)] == [["converted"], ["skipped"]]


def test_of_two_runs_at_once_the_one_whose_output_stands_counts(tmp_path):
    for number in range(12):
        save(tmp_path / "in" / f"{number}.pdf", pdf(line("“Quoted”")))
    runs = [
        start("-j", 1, "--quotes", quotes, "-d", "out", "in", cwd=tmp_path) for quotes in ("keep", "straight")
    ]
    assert [process.communicate() and process.returncode for process in runs] == [0, 0]
    assert len(list(map(json.loads, (tmp_path / "out" / LEDGER).read_text().split("\n")[1::2]))) == 48
    statuses(tmp_path / "in", tmp_path / "out")
    assert {path.read_text("utf-8") for path in (tmp_path / "out").glob("*.txt")} == {"“Quoted”\n\f"}


@pytest.mark.parametrize("has_ledger", [True, False])
def test_an_empty_output_is_made_again_and_an_edited_one_is_kept(source, tmp_path, has_ledger):
    out = tmp_path / "out"
    os.utime(source, (1000, 1000))
    statuses(source, out)
    if not has_ledger:
        (out / LEDGER).unlink()
    assert statuses(source, save(out / "a.txt", b"Fi").parent) == ["skipped"]
    assert (out / "a.txt").read_text() == "Fi"
    assert statuses(source, save(out / "a.txt", b"").parent) == ["converted"]
    assert (out / "a.txt").read_text() == "First\n\f"


def test_an_output_that_is_rightly_empty_is_skipped(source, tmp_path):
    assert [statuses(source, tmp_path, mode="csv") for _ in range(2)] == [["converted"], ["skipped"]]
    assert (tmp_path / "a.csv").read_bytes() == b""


@pytest.mark.parametrize("is_written_in_place", [False, True])
def test_an_output_is_on_the_disk_before_it_is_recorded_as_done(
    source, tmp_path, monkeypatch, is_written_in_place
):
    out, synced = tmp_path / "out", []
    if is_written_in_place:
        save(out / "a.txt", b"")

    def fsync(descriptor):
        assert b"converted" not in (out / LEDGER).read_bytes()
        synced.append(os.fstat(descriptor))

    monkeypatch.setattr(os, "fsync", fsync)
    assert statuses(source, out) == ["converted"]
    ledger, output, folder = ((out / name).stat() for name in (LEDGER, "a.txt", "."))
    assert [status.st_ino for status in (synced[0], *synced[-2:])] == [
        ledger.st_ino,
        output.st_ino,
        folder.st_ino,
    ]
    assert synced[-2].st_size == len("First\n\f")


@pytest.mark.parametrize("start, end", [(b"", b"\r\n"), (b"", b"\r"), (b"\xef\xbb\xbf", b"\n")])
def test_a_ledger_that_was_saved_by_an_editor_is_read(source, tmp_path, start, end):
    statuses(source, tmp_path)
    save(tmp_path / LEDGER, start + end.join((tmp_path / LEDGER).read_bytes().strip().split(b"\n")))
    save(tmp_path / "a.txt", b"Edited")
    assert [statuses(source, tmp_path), statuses(source, tmp_path, mode="raw")] == [
        ["skipped"],
        ["converted"],
    ]
