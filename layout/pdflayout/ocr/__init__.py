"""Recognise the text of a page that has none to read: render it with PDFium, and run Tesseract on that.

Both run as processes of their own, so that time is bounded and a crash is only an error.
"""

import importlib.util
import math
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pdflayout.errors import OcrError

if TYPE_CHECKING:
    from pdflayout.base.content import PageContent
    from pdflayout.ocr.hocr import Seen
    from pdflayout.pdf.file import PdfFile

__all__ = ["check_installed", "recognise"]

_DPI = 300  # what Tesseract was trained for
_MIN_DPI = 70  # the least that it believes
_MAX_PIXELS = 18_000_000  # an A3 page at that resolution; larger pages get a lower one
_MAX_SIDE = 16_000  # in pixels: half of what Tesseract can address
_RENDER_SECONDS = 60
_RECOGNISE_SECONDS = 180
_QUERY_SECONDS = 30
_ANY_WAY_UP, _UPRIGHT, _ONE_BLOCK = "1", "3", "6"  # Tesseract's page segmentation modes


def check_installed(language: str) -> None:
    """Raise OcrError, saying what to install, unless text in `language` (such as eng+deu) can be read."""
    if importlib.util.find_spec("pypdfium2") is None:
        raise OcrError("OCR needs the ocr extra: run pip install '.[ocr]' in pdflayout's source folder")
    installed = _languages(_tesseract(), os.environ.get("TESSDATA_PREFIX"))
    for name in language.split("+"):
        if name not in installed or name == "osd":
            have = ", ".join(each for each in installed if each != "osd") or "none"
            package = name.lower().replace("_", "-") if name.isascii() and name.isidentifier() else "LANGUAGE"
            raise OcrError(
                f"Tesseract has no language {name!r} (it has: {have}); "
                f"install its data (Debian: apt install tesseract-ocr-{package})"
            )


def recognise(pdf: "PdfFile", number: int, content: "PageContent", language: str) -> "PageContent":
    """The page with the words that Tesseract sees in place of its own."""
    import numpy as np

    from pdflayout.ocr.leftovers import with_leftovers
    from pdflayout.ocr.typeset import typeset

    check_installed(language)
    x0, top, x1, bottom = box = content.crop_box or (0.0, 0.0, content.width, content.height)
    width, height = max(x1 - x0, 1.0), max(bottom - top, 1.0)
    scale = min(_DPI / 72, math.sqrt(_MAX_PIXELS / (width * height)), _MAX_SIDE / max(width, height))
    try:
        image = _render(pdf, number, max(round(width * scale), 1), max(round(height * scale), 1))
        dpi = max(round(scale * 72), _MIN_DPI)
        seen = _read(image, language, dpi, _page_mode())
        seen = with_leftovers(seen, image, lambda rest: _read(rest, language, dpi, _ONE_BLOCK))
    except OcrError as error:
        raise OcrError(f"page {number}: {error}") from None
    glyphs, rules = typeset(seen, box)
    drawn_rules = content.rules[:0] if len(rules) else content.rules  # Tesseract saw those too
    nothing = np.empty((0, 4))
    return replace(
        content,
        glyphs=glyphs,
        rules=np.concatenate((drawn_rules, rules)),
        drawings=nothing,
        outlines=nothing,
        images=nothing,
        unknown_codes=0,
        read_by_shape=0,
    )


def _tesseract() -> str:
    program = shutil.which("tesseract")
    if program is None:
        raise OcrError(
            "OCR needs the tesseract program: install it "
            "(Debian: apt install tesseract-ocr; macOS: brew install tesseract)"
        )
    return program


@cache
def _languages(program: str, data_folder: str | None) -> list[str]:
    """The languages that Tesseract has. The folder is an argument only because the answer depends on it."""
    listing = _run("Tesseract", [program, "--list-langs"], _QUERY_SECONDS, stdin=subprocess.DEVNULL)
    return [line for line in listing.decode(errors="replace").splitlines() if line and " " not in line]


def _render(pdf: "PdfFile", number: int, width: int, height: int) -> bytes:
    script = str(Path(__file__).with_name("rasterise.py"))
    update = pdf.update_for_one_page(number)
    command = [
        sys.executable,
        "-P",
        script,
        str(1 if update else number),
        str(width),
        str(height),
        update.hex(),
    ]
    secret = {"PDFLAYOUT_PASSWORD": (pdf.password or "").replace("\0", "")}  # arguments are public
    return _run("rendering", command, _RENDER_SECONDS, stdin=pdf.source.as_file(), env=os.environ | secret)


def _page_mode() -> str:
    """Finding pages that were scanned sideways or upside down needs the osd data."""
    has_osd = "osd" in _languages(_tesseract(), os.environ.get("TESSDATA_PREFIX"))
    return _ANY_WAY_UP if has_osd else _UPRIGHT


def _read(image: bytes, language: str, dpi: int, mode: str) -> "Seen":
    import tempfile

    from pdflayout.ocr.hocr import read_hocr

    # Its threads spin, which makes parallel jobs many times slower.
    environment = {"OMP_THREAD_LIMIT": "1", **os.environ}
    with tempfile.TemporaryDirectory(prefix="pdflayout-") as folder:
        base = Path(folder, "page")
        command = [_tesseract(), "stdin", str(base), "-l", language, "--psm", mode, "--dpi", str(dpi)]
        for setting in ("tessedit_create_hocr", "tessedit_create_txt", "preserve_interword_spaces"):
            command += ["-c", f"{setting}=1"]
        _run("Tesseract", command, _RECOGNISE_SECONDS, input=image, env=environment)
        outputs = (base.with_suffix(suffix) for suffix in (".hocr", ".txt"))
        return read_hocr(*(path.read_bytes() if path.exists() else b"" for path in outputs))


def _run(step: str, command: list[str], seconds: float, **options: Any) -> bytes:
    try:
        done = subprocess.run(command, capture_output=True, timeout=seconds, check=False, **options)
    except subprocess.TimeoutExpired:
        raise OcrError(f"{step} took more than {seconds:g} seconds, which is the limit") from None
    except OSError as error:
        raise OcrError(f"{step} could not be started: {error.strerror}") from None
    if done.returncode:
        last_line = "".join(done.stderr.decode(errors="replace").strip().splitlines()[-1:])
        cause = "".join(filter(str.isprintable, last_line))[:200] or f"exit status {done.returncode}"
        raise OcrError(f"{step} failed: {cause}")
    return bytes(done.stdout)
