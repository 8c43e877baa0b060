"""Just enough of a PDF writer to make the goldens and the tests' inputs."""

from collections.abc import Mapping, Sequence

from pdfminer.fontmetrics import FONT_METRICS

FONTS = {
    "Sans": "Helvetica",
    "SansBold": "Helvetica-Bold",
    "Serif": "Times-Roman",
    "SerifBold": "Times-Bold",
    "SerifItalic": "Times-Italic",
    "Mono": "Courier",
}
PAGE_WIDTH, PAGE_HEIGHT = 612, 792


def stream(data: bytes, entries: str = "") -> bytes:
    """A stream object with its /Length."""
    return f"<< /Length {len(data)} {entries}>>\nstream\n".encode() + data + b"\nendstream"


def assemble(objects: Mapping[int, bytes | str], trailer: str = "") -> bytes:
    """A whole file from numbered objects, of which 1 is the catalog."""
    data = bytearray(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
    entries = ["0000000000 65535 f \n"] * (max(objects) + 1)
    for number, body in sorted(objects.items()):
        entries[number] = f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%s\nendobj\n" % (
            number,
            body.encode("latin-1") if isinstance(body, str) else body,
        )
    table = f"xref\n0 {len(entries)}\n{''.join(entries)}"
    end = f"trailer\n<< /Size {len(entries)} /Root 1 0 R {trailer}>>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + (table + end).encode("latin-1")


def document(
    pages: Sequence[bytes | str],
    *,
    fonts: str = "",
    resources: str = "",
    page_entries: str = "",
    catalog_entries: str = "",
    objects: Mapping[int, bytes | str] | None = None,
    trailer: str = "",
) -> bytes:
    """A file with a page for each content stream. Further `objects` may take the numbers 4 to 99."""
    standard = " ".join(
        f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for key, name in FONTS.items()
    )
    numbers = range(100, 100 + 2 * len(pages), 2)
    kids = " ".join(f"{number} 0 R" for number in numbers)
    media_box = f"/MediaBox [0 0 {PAGE_WIDTH} {PAGE_HEIGHT}]"
    everything: dict[int, bytes | str] = {
        1: f"<< /Type /Catalog /Pages 2 0 R {catalog_entries}>>",
        2: f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} {media_box} /Resources 3 0 R >>",
        3: f"<< /Font << {standard} {fonts} >> {resources}>>",
        **(objects or {}),
    }
    for number, content in zip(numbers, pages, strict=True):
        everything[number] = f"<< /Type /Page /Parent 2 0 R /Contents {number + 1} 0 R {page_entries}>>"
        everything[number + 1] = stream(content.encode("latin-1") if isinstance(content, str) else content)
    return assemble(everything, trailer)


def text_width(words: str, size: float = 10, font: str = "Sans") -> float:
    widths = FONT_METRICS[FONTS[font]][1]
    return sum(widths.get(char, 556) for char in words) * size / 1000


def text(x: float, y: float, words: str, size: float = 10, font: str = "Sans", align: float = 0) -> str:
    """Operators that show `words` with y counted from the top. `align` is 0 for left, 0.5 or 1 for right."""
    start = x - align * text_width(words, size, font)
    codes = words.encode("cp1252").hex()
    return f"BT /{font} {size:g} Tf {start:.3f} {PAGE_HEIGHT - y:.3f} Td <{codes}> Tj ET\n"


def rule(x0: float, y0: float, x1: float, y1: float) -> str:
    """Operators that stroke a thin line, with y counted from the top."""
    return f"0.5 w {x0:g} {PAGE_HEIGHT - y0:g} m {x1:g} {PAGE_HEIGHT - y1:g} l S\n"
