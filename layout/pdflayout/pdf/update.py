"""An incremental update with a page tree of one page, for a renderer that believes a wrong page count."""

import re

from pdflayout.pdf.objects import Dictionary, Ref, as_bytes, as_int, as_list
from pdflayout.pdf.source import Source


def one_page_update(source: Source, trailer: Dictionary, catalog: Dictionary, page: Ref) -> bytes:
    """The page keeps its own parent, and so all that it inherits."""
    first = max(as_int(trailer.get("Size")), page.number + 1)
    kept = _references(catalog, "AcroForm", "OCProperties")
    bodies = (
        f"\n{first} 0 obj << /Type /Catalog /Pages {first + 1} 0 R {kept} >> endobj\n",
        f"{first + 1} 0 obj << /Type /Pages /Kids [{page.number} 0 R] /Count 1 >> endobj\n",
    )
    places = source.size + 1, source.size + len(bodies[0]), source.size + len("".join(bodies))
    previous = re.findall(rb"startxref\s+(\d+)", source.tail())
    identifiers = "".join(f"<{as_bytes(part).hex()}>" for part in as_list(trailer.get("ID")))
    entries = f"/Size {first + 2} /Root {first} 0 R /ID [{identifiers}] {_references(trailer, 'Encrypt')}"
    table = f"xref\n{first} 2\n{places[0]:010} 00000 n \n{places[1]:010} 00000 n \n"
    before = int(previous[-1]) if previous else 0
    end = f"trailer << {entries} /Prev {before} >>\nstartxref\n{places[2]}\n%%EOF\n"
    return "".join((*bodies, table, end)).encode()


def _references(entries: Dictionary, *keys: str) -> str:
    return " ".join(f"/{key} {entries[key].number} 0 R" for key in keys if type(entries.get(key)) is Ref)
