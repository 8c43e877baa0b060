"""Give a specimen's tables another look, so that the decisions cannot tie its wording to its design."""

import re
from collections.abc import Iterator
from random import Random

FONTS = (
    *("Liberation Sans", "Liberation Serif", "DejaVu Sans", "Carlito", "Caladea"),
    *("Open Sans", "Lato", "Roboto", "EB Garamond"),
)

_TABLE = "table:not(.layout):not(.maybe)"
_CELLS = f"{_TABLE} td, {_TABLE} th"
_BARE = f"{_TABLE}, {_TABLE} * {{ border: 0; background: none; color: black; border-collapse: collapse; }}"
_RULINGS = (
    f"{_CELLS} {{ border: 0.5pt solid; padding-left: 4pt; padding-right: 4pt; }}",
    f"{_CELLS} {{ border-bottom: 0.5pt solid gray; }}",
    f"{_TABLE} tbody tr:nth-child(even) td {{ background: lavender; }}",
    f"{_TABLE} {{ border-top: 1pt solid; border-bottom: 1pt solid; }}"
    f"{_TABLE} thead {{ border-bottom: 0.5pt solid; }}",
)
# Rules or padding around such rows and cells would part what the labels join.
_HAS_JOINED_CELLS = re.compile(r"""class=(?:"[^"]*)?\b(?:more|outside|unit)\b""")


def restyled(html: str, random: Random) -> str:
    """The specimen with other margins, and perhaps another font, padding, ruling and alignment."""
    rules = [f"body {{ padding: 0 {random.choice((0, 0, 3, 6, 9))}%; }}"]
    if "mono" not in html.lower() and random.random() < 0.7:  # A typewritten page lines up by its font.
        rules.append(f'body, table {{ font-family: "{random.choice(FONTS)}", "Noto Sans CJK JP"; }}')
    if not _HAS_JOINED_CELLS.search(html):
        rules += _table_rules(random)
    return f"{html}<style>{' '.join(rules).replace(';', ' !important;')}</style>"


def _table_rules(random: Random) -> Iterator[str]:
    if random.random() < 0.6:
        padding = random.choice((0, 0.5, 1, 2, 3, 5))
        yield f"{_CELLS} {{ padding-top: {padding}pt; padding-bottom: {padding}pt; }}"
    if random.random() < 0.7:
        yield _BARE + random.choice(_RULINGS)
    for cell in ("th", "td"):
        if random.random() < 0.3:
            yield f"{_TABLE} {cell} {{ vertical-align: {random.choice(('top', 'middle', 'bottom'))}; }}"
    if random.random() < 0.15:
        yield f"{_TABLE} th {{ font-weight: normal; }}"
