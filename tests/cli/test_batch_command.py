"""Batches through the real command: summaries, reports, lost workers and signals."""

import json
import os
import pty
import signal
import sys
from contextlib import suppress

import psutil
import pytest

from command import (
    PATIENCE,
    SCAN,
    files_in,
    hold_open,
    line,
    names_in,
    never_ending,
    numbered,
    pdf,
    reader_of,
    run,
    save,
    start,
    wait_for,
)

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="finds the worker through /proc")


@pytest.fixture
def inbox(tmp_path):
    save(tmp_path / "in" / "a.pdf", pdf(line("Alder")))
    save(tmp_path / "in" / "deep" / "b.PDF", pdf(line("Birch"), SCAN))
    return tmp_path / "in"


def records(path):
    return {os.path.basename(r["input"]): r for r in map(json.loads, path.read_text().splitlines())}


def test_a_mixed_batch_is_summed_up_and_reported(inbox, tmp_path):
    save(inbox / "scan.pdf", pdf(SCAN))
    save(inbox / "bad.pdf", b"not a PDF")
    done = run("-d", "out", "--report", "out/report.jsonl", "in", cwd=tmp_path)
    assert done.returncode == 1
    assert files_in(tmp_path / "out") == ["a.txt", "deep/b.txt", "report.jsonl"]
    *messages, summary = done.stderr.splitlines()
    assert sorted(message.split(": ")[1] for message in messages) == [
        "in/bad.pdf",
        "in/deep/b.PDF",
        "in/scan.pdf",
    ]
    assert summary == "pdflayout: 2 converted (1 with unreadable pages), 1 need OCR, 1 failed"

    report = records(tmp_path / "out" / "report.jsonl")
    assert report["b.PDF"].pop("seconds") > 0
    assert "scan" in report["b.PDF"].pop("warnings")[0]
    assert report["b.PDF"] == {
        "schema_version": 1,
        "input": "in/deep/b.PDF",
        "output": "out/deep/b.txt",
        "status": "converted",
        "pages": 2,
        "unreadable_pages": [{"page": 2, "status": "scanned"}],
        "recognised_pages": [],
        "unknown_characters": [],
        "error": None,
    }
    assert (report["scan.pdf"]["status"], report["scan.pdf"]["output"]) == ("no_text", None)
    assert report["bad.pdf"]["status"] == "failed" and "not a PDF" in report["bad.pdf"]["error"]


def test_exit_codes(inbox, tmp_path):
    out = tmp_path / "out"
    assert run("-d", out, inbox).returncode == 0
    assert run("-d", out, inbox, "--strict").returncode == 4
    save(inbox / "scan.pdf", pdf(SCAN))
    again = run("-d", out, inbox, "--resume")
    assert again.returncode == 4
    assert again.stderr.endswith("0 converted, 1 need OCR, 0 failed, 2 skipped\n")
    assert run("-d", out / "a.txt", inbox).returncode == 2


def test_dev_stdin_means_the_commands_own(inbox, tmp_path):
    with (inbox / "a.pdf").open("rb") as file:
        run("-d", tmp_path / "out", "/dev/stdin", inbox, stdin=file)
    assert (tmp_path / "out" / "stdin.txt").read_text() == "Alder\n\f"


def test_a_forgotten_report_name_costs_no_pdf(inbox, tmp_path):
    before = (inbox / "a.pdf").read_bytes()
    done = run("-d", tmp_path / "out", "--report", inbox / "a.pdf", inbox / "deep")
    assert (done.returncode, (inbox / "a.pdf").read_bytes()) == (2, before)


@needs_proc
def test_a_killed_worker_costs_its_file_only(inbox, tmp_path):
    slow = never_ending(tmp_path / "slow.pdf")
    process = start("-j", "1", "-d", tmp_path / "out", slow, inbox)
    with hold_open(slow):
        reader_of(slow, process.pid).kill()
        stderr = process.communicate(timeout=PATIENCE)[1].decode()
    assert (process.returncode, files_in(tmp_path / "out")) == (1, ["a.txt", "deep/b.txt"])
    assert "slow.pdf: its worker process was killed by signal 9" in stderr


def test_ctrl_c_leaves_no_partial_file_and_no_process(inbox, tmp_path):
    out = tmp_path / "out"
    long = [save(tmp_path / f"long{number}.pdf", numbered(5000)) for number in (1, 2)]
    process = start(
        "-j", "2", "-d", out, "--report", tmp_path / "report", inbox / "a.pdf", *long, process_group=0
    )
    wait_for(lambda: (out / "a.txt").exists() and len(list(out.glob(".*/.*"))) == 2)
    workers = psutil.Process(process.pid).children(recursive=True)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=PATIENCE)[1], process.returncode) == (b"", -signal.SIGINT)
    assert len(workers) == 2 and not any(worker.is_running() for worker in workers)
    assert names_in(out) == ["a.txt"]
    assert list(records(tmp_path / "report")) == ["a.pdf"]


@needs_proc
def test_workers_do_not_outlive_a_parent_that_is_killed(inbox, tmp_path):
    slow = never_ending(tmp_path / "slow.pdf")
    with start("-j", "1", "-d", tmp_path / "out", slow, inbox) as process, hold_open(slow):
        worker = reader_of(slow, process.pid)
        process.kill()

        def is_gone():
            with suppress(psutil.NoSuchProcess):
                return worker.status() == psutil.STATUS_ZOMBIE
            return True

        assert wait_for(is_gone)


def on_a_terminal(*arguments):
    screen, terminal = pty.openpty()
    process = start(*arguments, stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while data := os.read(screen, 4096):
            shown += data
    os.close(screen)
    assert process.wait(PATIENCE) == 0
    return shown.decode()


def test_a_terminal_gets_a_bar_for_batches_and_long_documents(inbox, tmp_path):
    long = save(tmp_path / "long.pdf", numbered(60))
    assert "0/2" in on_a_terminal("-d", tmp_path / "out", inbox)
    assert "/60" in on_a_terminal(long, tmp_path / "long.txt")
    assert on_a_terminal(inbox / "a.pdf", tmp_path / "a.txt") == ""
    assert on_a_terminal("-q", "-d", tmp_path / "out", inbox) == ""
    assert run(long, tmp_path / "long.txt").stderr == ""
