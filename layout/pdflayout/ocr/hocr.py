"""Read Tesseract's hOCR: lines with their baselines, words with their boxes, and ruled lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from pdflayout.base.content import Box
from pdflayout.errors import OcrError
from pdflayout.text.patterns import pattern

_LINE_CLASSES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")
_FIRST_SUCH_SCRIPT = "\u0e00"  # Thai
_MAX_SKIP = 400  # characters of the plain text between two words: the spaces of a wide table
_VERTICAL_ASPECT = 2.0
_NOT_XML = pattern(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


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


def read_hocr(data: bytes, text: bytes = b"") -> Seen:
    """`text` is the same page as plain text, which alone says where some scripts have their spaces."""
    try:
        elements = list(ElementTree.fromstring(_NOT_XML.sub("", data.decode(errors="replace"))).iter())
        page = next(element for element in elements if element.get("class") == "ocr_page")
        lines = [_line(element) for element in elements if element.get("class") in _LINE_CLASSES]
        separators = [_box(element) for element in elements if element.get("class") == "ocr_separator"]
        return Seen(
            *_box(page)[2:], list(_with_whole_words(lines, text.decode(errors="replace"))), separators
        )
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
    baseline, box = _numbers(element, "baseline"), _box(element)
    angle = -round(sum(_numbers(element, "textangle")) / 90) % 4 * 90
    if len(baseline) == 2 and abs(baseline[0]) > 1 and not angle:  # vertical writing is given no angle
        baseline, angle = [], 90
    elif not baseline and not angle and box[3] - box[1] > _VERTICAL_ASPECT * (box[2] - box[0]) and words[1:]:
        angle = 90
    return SeenLine(
        words,
        box,
        height=sum(_numbers(element, "x_size")),
        descent=sum(_numbers(element, "x_descenders")),
        angle=angle,
        baseline=(baseline[0], -baseline[1]) if len(baseline) == 2 else None,
    )


def _with_whole_words(lines: list[SeenLine], text: str) -> Iterator[SeenLine]:
    """In Thai, Korean, Chinese and Japanese, hOCR has a word for about every character."""
    position = 0
    for line in (line for line in lines if line.words):
        words: list[SeenWord] = []
        for word in line.words:
            touches = bool(words) and text.startswith(word.text, position)
            if (found := text.find(word.text, position, position + _MAX_SKIP)) >= 0:
                position = found + len(word.text)
            if touches and max(words[-1].text[-1], word.text[0]) >= _FIRST_SUCH_SCRIPT:
                word = _joined(words.pop(), word)
            words.append(word)
        yield line._replace(words=words)


def _joined(before: SeenWord, word: SeenWord) -> SeenWord:
    x0, top, x1, bottom = zip(before.box, word.box, strict=True)
    box = min(x0), min(top), max(x1), max(bottom)
    return SeenWord(before.text + word.text, box, max(before.confidence, word.confidence))
