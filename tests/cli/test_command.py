"""One file through the real command: what it writes, says and exits with."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys

import pytest

import pdflayout
from command import (
    COMMAND,
    GOLDENS,
    PAPER,
    PATIENCE,
    SCAN,
    files_in,
    line,
    never_ending,
    numbered,
    only_line,
    pdf,
    run,
    save,
    start,
    wait_for,
)


@pytest.fixture
def hello(tmp_path):
    return save(tmp_path / "hello.pdf", pdf(line("Hello")))


@pytest.mark.parametrize(("flags", "mode"), [([], "layout"), (["--raw"], "raw"), (["--flow"], "flow")])
def test_the_command_writes_what_the_library_gives(flags, mode):
    done = run(*flags, PAPER)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.decode() == pdflayout.extract_text(PAPER, mode)


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_a_pipe_in_and_a_pipe_out(name):
    assert run(name, "-", input=pdf(line("Hello"))).stdout == b"Hello\n\f"


def test_pages_line_ends_and_encoding():
    done = run("-", "--pages", "4,2", "-eol", "dos", "-nopgbrk", "-enc", "UTF-16", input=numbered(5))
    assert done.stdout == "Page 2\r\nPage 4\r\n".encode("utf-16-be")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(None, "no such file"), (b"", "empty"), (b"<!DOCTYPE html><html><h1>404</h1></html>", "html")],
)
def test_a_bad_input_gets_one_line_and_leaves_the_output_alone(tmp_path, data, cause):
    source, output = tmp_path / "in.pdf", save(tmp_path / "out.txt", b"earlier")
    if data is not None:
        save(source, data)
    done = run(source, output)
    assert done.returncode == 1
    assert cause in only_line(done.stderr).removeprefix(f"pdflayout: {source}: ").lower()
    assert output.read_bytes() == b"earlier"


def test_a_folder_points_to_batches(tmp_path):
    done = run(tmp_path)
    assert done.returncode == 1
    assert "folder" in only_line(done.stderr) and "-d" in done.stderr.removeprefix(f"pdflayout: {tmp_path}")


@pytest.mark.skipif(not shutil.which("qpdf"), reason="qpdf encrypts the input")
def test_passwords(hello, tmp_path):
    locked = tmp_path / "locked.pdf"
    subprocess.run(["qpdf", "--encrypt", "user", "owner", "256", "--", hello, locked], check=True)
    done = run(locked)
    assert done.returncode == 1 and "password" in only_line(done.stderr).split("locked.pdf")[1]
    assert run(locked, env={"PDFLAYOUT_PASSWORD": "user"}).stdout == b"Hello\n\f"
    assert run(locked, "-opw", "wrong", "-upw", "user").stdout == b"Hello\n\f"


def test_quiet_keeps_the_exit_code(tmp_path):
    done = run("-q", tmp_path / "missing.pdf")
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-q", "--keep-lines"], "pdflayout: --keep-lines does not apply to layout"),
        (["--csv", "--no-page-breaks"], "pdflayout: --no-page-breaks does not apply to csv"),
        (["--raw", "-colspacing", "2"], "pdflayout: -colspacing does not apply to raw"),
        (["-bbox", "--width", "80"], "pdflayout: --width does not apply to bbox"),
        (["--encoding", "rot13"], "pdflayout: --encoding 'rot13' is not known"),
        (["--ocr-language", "deu"], "pdflayout: --ocr-language applies only"),
        (["-j", "0"], "pdflayout: --jobs takes"),
        (["-f", "2"], "paper.pdf: there is no page 2"),
        (["--nonsense"], "pdflayout: unknown option --nonsense"),
    ],
)
def test_bad_usage_exits_99(flags, message):
    done = run(*flags, PAPER)
    assert (done.returncode, done.stdout) == (99, b"")
    assert message in only_line(done.stderr)


def test_a_scan_exits_4_and_gives_no_file(tmp_path):
    done = run("-", tmp_path / "out.txt", input=pdf(SCAN, SCAN, ""))
    assert done.returncode == 4
    assert all(words in done.stderr for words in ("standard input: pages 1-2", "scan", "--ocr"))
    assert files_in(tmp_path) == []


def test_a_chart_without_text_exits_4_with_a_reason(tmp_path):
    chart = save(tmp_path / "chart.pdf", pdf("100 100 m 200 300 l 300 100 l f"))
    done = run("-d", tmp_path, chart)
    assert (done.returncode, files_in(tmp_path)) == (4, ["chart.pdf"])
    assert done.stderr.splitlines() == [
        f"pdflayout: {chart}: page 1: only graphics, with no text; if they show some, use --ocr-all",
        "pdflayout: 0 converted, 0 need OCR, 0 failed, 1 without text",
    ]


def test_json_on_a_pipe_still_gives_the_verdicts_of_a_scan():
    done = run("--json", "-", input=pdf(SCAN))
    assert (done.returncode, json.loads(done.stdout)["status"]) == (4, "scanned")


@pytest.mark.parametrize(("flags", "code"), [([], 0), (["--strict"], 4)])
def test_one_unreadable_page_fails_only_under_strict(flags, code):
    done = run(*flags, "-", input=pdf(SCAN, line("Hello")))
    assert (done.returncode, done.stdout) == (code, b"\fHello\n\f")
    assert "page 1" in only_line(done.stderr)


def test_a_blank_document_is_written_even_under_strict(tmp_path):
    done = run("--strict", "-", tmp_path / "out.txt", input=pdf("", ""))
    assert (done.returncode, (tmp_path / "out.txt").read_bytes()) == (0, b"\f\f")
    assert "blank" in only_line(done.stderr)


def test_a_document_without_tables_says_so(hello):
    done = run("--csv", hello)
    assert (done.returncode, done.stdout) == (0, b"")
    assert only_line(done.stderr) == f"pdflayout: {hello}: no tables were found"
    assert run("--csv", GOLDENS / "financial.pdf").stderr == ""


def test_a_second_pdf_is_not_overwritten(hello, tmp_path):
    other = save(tmp_path / "b.pdf", numbered(1))
    done = run(hello, other)
    assert (done.returncode, other.read_bytes()) == (2, numbered(1))
    assert "use -d" in only_line(done.stderr)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_device_exits_2(hello):
    with open("/dev/full", "wb") as full:
        runs = [run(hello, "/dev/full"), run(hello, stdout=full), run(hello, "--report", "/dev/full")]
    for done in runs:
        assert done.returncode == 2 and "disk is full" in only_line(done.stderr)


def test_a_write_that_fails_midway_leaves_the_earlier_file(tmp_path):
    output = save(tmp_path / "out.txt", b"earlier")
    done = run(PAPER, output, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert done.returncode == 2 and "too large" in only_line(done.stderr)
    assert (files_in(tmp_path), output.read_bytes()) == (["out.txt"], b"earlier")


@pytest.mark.parametrize("arguments", [[PAPER], ["--help"], ["-listenc"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = run(*arguments, stdout=pipe, env={"PYTHONUNBUFFERED": ""})
    assert (done.returncode, done.stderr) == (0, "")


def test_closed_standard_streams(hello, tmp_path):
    assert run(hello, preexec_fn=lambda: os.close(1)).returncode == 2
    assert run("-", preexec_fn=lambda: os.close(0)).returncode == 1
    assert run(tmp_path / "missing.pdf", preexec_fn=lambda: os.close(2)).returncode == 1


def test_dev_stdout_shares_its_place_in_a_file_with_the_shell(hello, tmp_path):
    with (tmp_path / "log").open("wb", buffering=0) as file:
        file.write(b"before\n")
        run(hello, "/dev/stdout", stdout=file)
        file.write(b"after\n")
    assert (tmp_path / "log").read_bytes() == b"before\nHello\n\fafter\n"


@pytest.mark.parametrize(("number", "jobs"), [(signal.SIGINT, 1), (signal.SIGINT, 2), (signal.SIGTERM, 2)])
def test_a_signal_leaves_the_earlier_file_and_nothing_else(tmp_path, number, jobs):
    source = save(tmp_path / "long.pdf", numbered(5000))
    output = save(tmp_path / "out" / "long.txt", b"earlier")
    process = start("-j", jobs, source, output)
    wait_for(lambda: any(draft.stat().st_size for draft in output.parent.glob(".*")))
    process.send_signal(number)
    assert (process.communicate(timeout=PATIENCE)[1], process.returncode) == (b"", -number)
    assert (files_in(output.parent), output.read_bytes()) == (["long.txt"], b"earlier")


def test_a_signal_that_is_swallowed_still_stops_the_command():
    script = """
import signal, time
from pdflayout_cli import process

def work(*_):
    try:
        signal.raise_signal(signal.SIGTERM)
    except BaseException:
        pass
    for _ in range(500):
        time.sleep(0.01)
    print("finished", flush=True)

process._answer = work
process.run_command()
"""
    done = run("-c", script, program=sys.executable)
    assert (done.stdout, done.stderr, done.returncode) == (b"", "", -signal.SIGTERM)


def test_a_timeout_ends_one_file_too(tmp_path):
    done = run("--timeout", "0.5", never_ending(tmp_path / "slow.pdf"))
    assert done.returncode == 1 and "timed out after 0.5 s" in only_line(done.stderr)


@pytest.mark.parametrize("name", ["café au lait.pdf", os.fsdecode(b"caf\xe9.pdf"), "-dash.pdf"])
def test_odd_names_in_the_c_locale(tmp_path, name):
    save(tmp_path / name, pdf(line("“Café”")))
    ascii_only = {"LC_ALL": "C", "LANG": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("--", name, cwd=tmp_path, env=ascii_only).stdout == "“Café”\n\f".encode()
    missing = run("--", name + "x", cwd=tmp_path, env=ascii_only)
    assert missing.returncode == 1 and ".pdfx: " in only_line(missing.stderr)


def test_a_file_name_cannot_command_the_terminal():
    assert only_line(run("a\x1b[2J\nb.pdf").stderr).startswith(r"pdflayout: a\x1b[2J\nb.pdf: ")


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_questions_are_answered_without_the_heavy_imports(flag):
    done = run("-X", "importtime", COMMAND, flag, program=sys.executable)
    assert done.returncode == 0 and b"pdflayout" in done.stdout
    assert "pdflayout_cli.main" in done.stderr
    assert "numpy" not in done.stderr and "pdfminer" not in done.stderr


def test_a_short_file_loads_no_pool_and_no_extra(hello):
    done = run("-X", "importtime", COMMAND, "-j", "8", hello, program=sys.executable)
    assert "numpy" in done.stderr
    assert not [name for name in ("workers", "tqdm", "pypdfium2", "distributed") if name in done.stderr]


def test_the_version_is_printed():
    assert run("--version").stdout.decode() == f"pdflayout {pdflayout.__version__}\n"
