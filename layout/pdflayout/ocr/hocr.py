"""Read Tesseract's hOCR: lines with their baselines, words with their boxes, and ruled lines."""

import re
from typing import NamedTuple
from xml.etree import ElementTree

from pdflayout.base.content import Box
from pdflayout.errors import OcrError

_LINE_CLASSES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")
_NOT_XML = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class SeenWord(NamedTuple):
    text: str
    box: Box
    confidence: float  # from 0 to 100


class SeenLine(NamedTuple):
    words: list[SeenWord]
    box: Box
    height: float  # from its descenders to its ascenders
    descent: float
    angle: int  # its direction in degrees clockwise, a multiple of 90
    baseline: tuple[float, float] | None  # slope, and height above the box's bottom left corner


class Seen(NamedTuple):
    """What Tesseract saw, in pixels."""

    width: float
    height: float
    lines: list[SeenLine]
    separators: list[Box]


def read_hocr(data: bytes) -> Seen:
    try:
        elements = list(ElementTree.fromstring(_NOT_XML.sub("", data.decode(errors="replace"))).iter())
        page = next(element for element in elements if element.get("class") == "ocr_page")
        lines = [_line(element) for element in elements if element.get("class") in _LINE_CLASSES]
        separators = [_box(element) for element in elements if element.get("class") == "ocr_separator"]
        return Seen(*_box(page)[2:], [line for line in lines if line.words], separators)
    except (ElementTree.ParseError, StopIteration, ValueError):
        raise OcrError("Tesseract's output is not hOCR; version 4.1 or newer is needed") from None


def _numbers(element: ElementTree.Element, name: str) -> list[float]:
    match = re.search(rf"(?:^|; ){name} ([-\d.e ]+)", element.get("title", ""))
    return list(map(float, match[1].split())) if match else []


def _box(element: ElementTree.Element) -> Box:
    x0, top, x1, bottom = _numbers(element, "bbox")
    return x0, top, x1, bottom


def _line(element: ElementTree.Element) -> SeenLine:
    words = [
        SeenWord(text, _box(part), sum(_numbers(part, "x_wconf")))
        for part in element.iter()
        if part.get("class") == "ocrx_word"
        and (text := "".join(filter(str.isprintable, "".join(part.itertext()))).strip())
    ]
    baseline = _numbers(element, "baseline")
    return SeenLine(
        words,
        _box(element),
        height=sum(_numbers(element, "x_size")),
        descent=sum(_numbers(element, "x_descenders")),
        angle=-round(sum(_numbers(element, "textangle")) / 90) % 4 * 90,
        baseline=(baseline[0], -baseline[1]) if len(baseline) == 2 else None,
    )
