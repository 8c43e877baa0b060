"""Small pages that each show one kind of table or lookalike, such as a unit over the top rule.

They stand in sketches.jsonl, one to a line, and each is drawn several times with other spacing. Add one when
a kind is misread that the random pages lack. The tests of tables draw the same pages, so those tests guard
against a step back and say nothing about unseen documents.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from training.generated.canvas import PLAIN, Canvas, Font, Run
from training.generated.wording import Chooser

COPIES = 8


def sketched_pages() -> Iterator[tuple[Canvas, bytes]]:
    """Each canvas with its labels, and its PDF."""
    lines = Path(__file__).with_name("sketches.jsonl").read_text(encoding="utf-8").splitlines()
    for number, line in enumerate(lines):
        for copy in range(COPIES):
            sketch, rng = json.loads(line), Chooser(number * COPIES + copy)
            stretch = (rng.uniform(0.99, 1.06), rng.uniform(0.96, 1.15)) if copy else (1, 1)
            canvas = _drawn(sketch, *stretch)
            if copy % 4 == 3 and not sketch.get("needs order"):
                rng.shuffle(canvas.runs)
            yield canvas, canvas.pdf(sketch.get("spaces", copy % 3 == 2))


def _drawn(sketch: dict[str, Any], across: float, down: float) -> Canvas:
    canvas = Canvas(612 * across, 792 * down, tables=sketch["tables"])
    for x, y, text, *rest in sketch["texts"]:
        style = rest[0] if rest else {}
        font = Font(style.get("family", "sans"), style.get("size", 10), style.get("face", PLAIN))
        left = x * across - style.get("align", 0) * font.width(text)
        canvas.runs.append(Run(left, y * down, text, font, angle=style.get("angle", 0)))
    for key, kind, grey in (("rules", "line", 0), ("fills", "fill", 0.8)):
        for x0, y0, x1, y1 in sketch.get(key, ()):
            canvas.shape(x0 * across, y0 * down, x1 * across, y1 * down, kind, grey)
    return canvas
