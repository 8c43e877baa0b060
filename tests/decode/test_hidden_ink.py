"""The check of hidden text against PDFium can both pass and fail."""

import numpy as np
import pytest

from minipdf import document, text

pytest.importorskip("pypdfium2")
from accuracy import hidden_ink


def test_the_check_tells_covered_text_from_text_that_is_wrongly_hidden(tmp_path, monkeypatch):
    path = tmp_path / "page.pdf"
    path.write_bytes(document([text(72, 100, "old") + "1 g 70 688 99 16 re f 0 g " + text(72, 200, "new")]))
    assert list(hidden_ink.check(path)) == [(1, "old", "no ink")]
    monkeypatch.setattr(hidden_ink, "shown_glyphs", lambda content: np.zeros(len(content.glyphs), bool))
    assert list(hidden_ink.check(path)) == [(1, "old", "no ink"), (1, "new", "ink")]
