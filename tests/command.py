"""Runs the installed command, and makes small inputs for it."""

import os
import signal
import subprocess
import sysconfig
import time
from pathlib import Path

from minipdf import document, stream, text

ROOT = Path(__file__).resolve().parent.parent
GOLDENS = ROOT / "goldens"
PAPER = GOLDENS / "paper.pdf"
COMMAND = Path(sysconfig.get_path("scripts")) / "pdflayout"
LEDGER = ".pdflayout-resume.jsonl"
# Only so that a hang fails; nothing is timed.
PATIENCE = 120

SCAN = "q 612 0 0 792 0 0 cm /Scan Do Q"
_IMAGE = stream(
    bytes(range(256)) * 256,
    "/Subtype /Image /Width 256 /Height 256 /ColorSpace /DeviceGray /BitsPerComponent 8 ",
)


def line(words):
    return text(72, 100, words)


def pdf(*pages, **entries):
    """A file with a page for each content stream, of which SCAN is one with only a picture."""
    return document(pages, resources="/XObject << /Scan 4 0 R >> ", objects={4: _IMAGE}, **entries)


def numbered(count):
    return pdf(*(line(f"Page {number}") for number in range(1, count + 1)))


def save(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def run(*arguments, program=COMMAND, env=None, **keywords):
    """The finished process, with bytes as stdout and text as stderr."""
    if "input" not in keywords:
        keywords.setdefault("stdin", subprocess.DEVNULL)
    keywords.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run(
        [program, *map(str, arguments)],
        stderr=subprocess.PIPE,
        env={**os.environ, **(env or {})},
        timeout=PATIENCE,
        **keywords,
    )
    done.stderr = done.stderr.decode(errors="replace")
    assert "Traceback" not in done.stderr
    return done


def start(*arguments, program=COMMAND, **keywords):
    keywords = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, **keywords}
    return subprocess.Popen([program, *map(str, arguments)], preexec_fn=heed_ctrl_c, **keywords)


def heed_ctrl_c():
    """A shell starts a background job with SIGINT ignored, and the command would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def only_line(stderr):
    assert stderr.count("\n") == 1, stderr
    return stderr.rstrip("\n")


def files_in(folder):
    """Everything under a folder, hidden or not, but the folders and the record for --resume."""
    paths = (path for path in folder.rglob("*") if not path.is_dir() and path.name != LEDGER)
    return sorted(str(path.relative_to(folder)) for path in paths)


def names_in(folder):
    """The same for a folder's own files and folders."""
    return sorted(set(os.listdir(folder)) - {LEDGER})


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


def never_ending(path):
    """An input on which a conversion hangs: a named pipe that nothing is written to."""
    os.mkfifo(path)
    return path


def hold_open(pipe):
    """Wait until a process is reading a named pipe, and return the end that keeps it waiting."""

    def connect():
        try:
            return open(pipe, "wb", opener=lambda path, flags: os.open(path, flags | os.O_NONBLOCK))
        except OSError:
            return None

    return wait_for(connect)


def reader_of(pipe, parent):
    """The process that has a named pipe open, among those that `parent` started."""
    import psutil

    def has_it(process):
        try:
            return any(os.readlink(fd) == str(pipe) for fd in Path(f"/proc/{process.pid}/fd").iterdir())
        except OSError:
            return False

    return wait_for(lambda: next(filter(has_it, psutil.Process(parent).children(recursive=True)), None))
