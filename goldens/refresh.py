"""Rewrite the goldens' expected text and the picture in the docs from what the code gives now.

Read the difference beside the rendered page before you commit it.
"""

import io
from pathlib import Path

import pdflayout
from make import GOLDENS

HERE = Path(__file__).resolve().parent
SUFFIXES = {
    "layout": ".layout.txt",
    "raw": ".raw.txt",
    "flow": ".flow.txt",
    "markdown": ".md",
    "csv": ".csv",
    "json": ".jsonl",
}

# Each stored file, with the golden and the options that it is made from.
STORED = {
    HERE / "expected" / (name + suffix): (name, {"mode": mode})
    for name in GOLDENS
    for mode, suffix in SUFFIXES.items()
}
STORED[HERE / "expected" / "handbook.no-headers.txt"] = "handbook", {"mode": "flow", "no_headers": True}
STORED[HERE.parent / "docs" / "explain.svg"] = "paper", {"mode": "explain", "crop": (60, 0, 612, 540)}


def current(path: Path) -> bytes:
    """What a stored file would hold if it were made now."""
    name, options = STORED[path]
    output = io.BytesIO()
    pdflayout.convert(HERE / f"{name}.pdf", output, jobs=1, **options)
    return output.getvalue()


if __name__ == "__main__":
    for path in STORED:
        data = current(path)
        if not path.exists() or path.read_bytes() != data:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(data)
            print(f"wrote {path.relative_to(HERE.parent)}")
