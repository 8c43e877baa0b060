"""What goes wrong away from a developer's desk: faults of ours, threads, full disks and other systems."""

import errno
import io
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PureWindowsPath

import pytest

import pdflayout
from command import PATIENCE, heed_ctrl_c, line, numbered, pdf, save
from minipdf import document, stream
from pdflayout.base.spooling import can_seek
from pdflayout.geometry import sheets
from pdflayout.render.outputs import OUTPUTS
from pdflayout.run import destination
from pdflayout.run.plan import telling_parts
from pdflayout.run.pool import Pool
from pdflayout_cli.arguments import read_arguments
from pdflayout_cli.messages import Messages
from pdflayout_cli.run import run


@pytest.fixture
def faulty(monkeypatch):
    """A document of which the geometry cannot lay out the second page."""
    find_regions = sheets.find_regions

    def fails_on_two(phrases, *rest):
        return [][0] if phrases[0].text == "Page 2" else find_regions(phrases, *rest)

    monkeypatch.setattr(sheets, "find_regions", fails_on_two)
    monkeypatch.delenv("PDFLAYOUT_RAISE")
    return numbered(3)


@pytest.mark.parametrize("mode", sorted(OUTPUTS.keys() - {"raw"}))
def test_a_fault_on_one_page_never_costs_the_document(faulty, mode):
    result = pdflayout.convert(faulty, output := io.BytesIO(), mode=mode, jobs=1)
    assert (result.status, result.pages, result.unreadable) == ("converted", 3, {2: "failed"})
    assert "page 2: could not be laid out" in result.warnings[0]
    if OUTPUTS[mode].is_text:
        assert b"Page 2" in output.getvalue()


def test_such_a_fault_is_a_warning_and_counts_under_strict(faulty, tmp_path, capfd):
    source = save(tmp_path / "a.pdf", faulty)
    with pytest.warns(RuntimeWarning, match="a.pdf: page 2"):
        assert pdflayout.extract_text(source) == "Page 1\n\fPage 2\n\fPage 3\n\f"
    assert run(read_arguments(["--strict", str(source), str(tmp_path / "a.txt")]), Messages("pdflayout")) == 4
    assert "a.pdf: page 2: could not be laid out" in capfd.readouterr().err


def test_the_tests_still_see_such_a_fault(faulty, monkeypatch):
    monkeypatch.setenv("PDFLAYOUT_RAISE", "1")
    with pytest.raises(IndexError):
        pdflayout.extract_text(faulty)


def test_threads_that_share_a_document_get_the_right_text(tmp_path):
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with pdflayout.open(save(tmp_path / "a.pdf", numbered(200))) as opened, ThreadPoolExecutor(8) as pool:
            texts = list(pool.map(lambda page: page.text("flow"), opened.pages))
    finally:
        sys.setswitchinterval(interval)
    assert texts == [f"Page {number}\n" for number in range(1, 201)]


def test_the_attribute_files_of_macos_are_passed_over(tmp_path):
    save(tmp_path / "in" / "a.pdf", pdf(line("Text")))
    save(tmp_path / "in" / "._a.pdf", b"\0\5\x16\7")
    assert [result.input.name for result in pdflayout.convert_many(tmp_path / "in", tmp_path / "out")] == [
        "a.pdf"
    ]


def test_paths_are_fixed_at_the_call(tmp_path, monkeypatch):
    save(tmp_path / "in" / "a.pdf", pdf(line("Text")))
    monkeypatch.chdir(tmp_path)
    results = pdflayout.convert_many("in", "out", report="report.jsonl")
    monkeypatch.chdir(tmp_path / "in")
    assert [(result.input, result.output) for result in results] == [(Path("in/a.pdf"), Path("out/a.txt"))]
    assert ((tmp_path / "out" / "a.txt").exists(), (tmp_path / "report.jsonl").exists()) == (True, True)


def test_a_full_disk_stops_a_batch(tmp_path, monkeypatch):
    def full(file, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(destination, "write_all", full)
    for name in "abc":
        save(tmp_path / "in" / f"{name}.pdf", pdf(line(name)))
    with ThreadPoolExecutor(1) as pool, pytest.raises(pdflayout.OutputError, match="the disk is full"):
        next(pdflayout.convert_many(tmp_path / "in", tmp_path / "out", executor=pool))
    assert (
        run(read_arguments(["-d", str(tmp_path / "out"), str(tmp_path / "in" / "a.pdf")]), Messages("x")) == 2
    )


def test_workers_that_join_late_get_tasks(tmp_path):
    for number in range(6):
        save(tmp_path / "in" / f"{number}.pdf", pdf(line("Text")))
    all_started, counts = threading.Barrier(6), iter([1, 1])

    class Waiting(ThreadPoolExecutor):
        def submit(self, function, task):
            return super().submit(lambda: (all_started.wait(PATIENCE), function(task))[1])

    with Waiting(6) as pool:
        results = pdflayout.convert_many(
            tmp_path / "in", tmp_path / "out", executor=pool, jobs=lambda: next(counts, 3)
        )
        assert [result.status for result in results] == ["converted"] * 6


def test_ctrl_c_during_start_up_prints_nothing():
    code = (
        "import os, signal, sys; from pdflayout_cli.main import main;"
        "sys.addaudithook(lambda event, own: event == 'import' and own[0] == 'pdflayout' "
        "and os.kill(os.getpid(), signal.SIGINT)); main()"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, preexec_fn=heed_ctrl_c)
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")


def test_a_worker_has_numpy_before_any_call_and_reads_no_standard_input():
    probe = "'numpy' in __import__('sys').modules, __import__('os').read(0, 1)"
    with Pool(1, prepare=(int,)) as pool:
        assert pool.submit(eval, probe, {}).result(PATIENCE) == (True, b"")


def test_a_pipe_that_claims_to_seek_is_not_believed():
    class AsOnWindows(io.FileIO):
        def seekable(self):
            return True

    near, far = os.pipe()
    os.write(far, document([line("Page 1")]))
    os.close(far)
    with AsOnWindows(near) as pipe:
        assert not can_seek(pipe)
        assert pdflayout.extract_text(pipe) == "Page 1\n\f"


def test_inputs_on_two_drives_get_folders_of_their_own():
    assert telling_parts([PureWindowsPath("C:/scans"), PureWindowsPath("D:/scans")]) == [
        Path("C/scans"),
        Path("D/scans"),
    ]


def test_an_unknown_filter_is_named_and_is_no_damage():
    source = document([""], page_entries="/Contents 4 0 R", objects={4: stream(b"x", "/Filter /ZstdDecode")})
    result = pdflayout.convert(source, io.BytesIO())
    assert result.unreadable == {1: "unsupported"}
    assert "ZstdDecode" in " ".join(result.warnings)
    assert "damaged" not in " ".join(result.warnings)
