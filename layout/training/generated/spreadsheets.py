"""A sheet as a spreadsheet program prints it when nobody has formatted it.

Figures stand at the right of their cells, and words at the left, even the names over the figures. So a name
may be nearer to the column before it than to its own, and a figure nearly touches the word after it.
"""

from collections.abc import Callable
from itertools import accumulate, count, pairwise

from training.generated import prose
from training.generated.canvas import BOLD, Canvas, Font
from training.generated.ruling import draw_ruling
from training.generated.wording import CASES, Chooser

FIGURES = {"count": 4, "decimal": 4, "digit": 3, "year": 1, "money": 1, "share": 0.5}
WORDS = {"word": 3, "category": 3, "person": 1, "label": 1, "code": 1, "date": 1}
WORDS |= {"long label": 2, "prose": 2}  # These may wrap.
STYLES = {"plain": 5, "rules": 1, "stripes": 2, "grid": 1}

# In ems.
PADDING = 0.1  # inside a cell, at each side
LEADING = 1.2
USUAL_WIDTH = 5.0  # of a column that nobody has widened

Column = tuple[list[str], bool]  # its name and values, and whether those are figures


def _values(rng: Chooser, kind: str) -> Callable[[], str]:
    serials, top = count(1), rng.choice([1, 1, 5, 9])
    categories = rng.choice([["yes", "no"], ["M", "F"], [rng.name().lower() for _ in range(3)]])
    makers: dict[str, Callable[[], str]] = {
        "serial": lambda: str(next(serials)),
        "digit": lambda: str(rng.randint(0, top)),
        "year": lambda: str(rng.randint(1950, 2030)),
        "category": lambda: rng.choice(categories),
    }
    return makers.get(kind) or rng.values(kind)


def _names(rng: Chooser, columns: int) -> list[str]:
    """Phrases, or the short names that a database gives its fields."""
    case = rng.pick(CASES | {str.lower: 6})
    form = rng.one_of("{0}|{0}|{0}|{1}|{1:.4}|{1:.1}|{1:.3}{2}|{1}_{2}")
    return [case(form.format(rng.phrase(1, 2), rng.phrase(1, 1), number)) for number in range(columns)]


def _columns(rng: Chooser, rows: int) -> list[Column]:
    figures, gaps = rng.choice([0.1, 0.4, 0.7, 1]), rng.choice([0, 0, 0, 0.1, 0.3])
    kinds = [rng.pick({"serial": 3, "year": 1, "decimal": 1, "word": 3, "date": 1})]
    kinds += [
        rng.pick(FIGURES if rng.chance(figures) else WORDS) for _ in range(rng.choice([1, 1, 2, 3, 5, 8, 12]))
    ]
    names, columns = _names(rng, len(kinds)), []
    names[0] *= rng.chance(0.75)
    for number, (name, kind) in enumerate(zip(names, kinds, strict=True)):
        value, empty = _values(rng, kind), gaps * (number > 1 and rng.chance(0.5))
        texts = [value(), *("" if rng.chance(empty) else value() for _ in range(rows - 1))]
        columns.append(([name, *texts], kind not in WORDS))
    return columns


def _table(rng: Chooser, font: Font, width: float, height: float, has_header: bool) -> Canvas:
    columns = _columns(rng, rng.choice([rng.randint(3, 10), rng.randint(8, 30)]))
    bold, padding = font.styled(BOLD), PADDING * font.size
    xs = [x for x in (0, *accumulate(_widths(rng, columns, bold))) if x <= width]
    rows = list(zip(*(texts for texts, _ in columns[: len(xs) - 1]), strict=True))[not has_header :]
    header_font, header_align = rng.choice([font, bold]), rng.pick({0: 5, 0.5: 1.5, None: 1.5})
    drop, leading = rng.pick({1: 3, 0: 1, 0.5: 0.5}), LEADING * font.size
    spare = rng.uniform(0.02, 0.3) * font.size
    canvas, ys, rooms = Canvas(), [0.0], [right - left - 2 * padding for left, right in pairwise(xs)]
    # LibreOffice draws the cells that wrap after all the others.
    wrapped = Canvas() if rng.chance(0.5) else canvas
    for number, texts in enumerate(rows):
        face, given = (header_font, header_align) if has_header and not number else (font, None)
        cells = list(map(face.wrap, texts, rooms))
        foot = ys[-1] + max(map(len, cells)) * leading
        if foot > height:
            break
        for lines, (_, is_figures), left, room in zip(cells, columns, xs, rooms, strict=False):
            cell = prose.lines_of(lines, face, LEADING, room, is_figures if given is None else given)
            top = ys[-1] + drop * (foot - len(lines) * leading - ys[-1])
            (wrapped if len(lines) > 1 else canvas).place(cell, left + padding, top)
        ys.append(foot + spare)
    styles = STYLES | {"header rule": 2 * has_header, "shaded header": has_header}
    draw_ruling(canvas, rng.pick(styles), xs, ys, grey=0.88)
    canvas.tables.append({"rows": list(map(list, rows[: len(ys) - 1])), "header_rows": int(has_header)})
    return canvas if wrapped is canvas else canvas.place(wrapped, 0, 0)


def _widths(rng: Chooser, columns: list[Column], font: Font) -> list[float]:
    """Each column fits its longest text, unless that is so long that it wraps."""
    least, most = rng.choice([0, USUAL_WIDTH]) * font.size, rng.uniform(13, 20) * font.size
    slack = rng.uniform(0.35, 1.5) * font.size
    return [min(max(least, slack + max(map(font.width, texts))), most) for texts, _ in columns]


def spreadsheet(rng: Chooser, font: Font, width: float, height: float) -> Canvas:
    """The table, at times under a title, and between the sheet's name and the page's number."""
    canvas = Canvas()
    if has_margins := rng.chance(0.6):
        name = rng.choice([f"Sheet{rng.randint(1, 3)}", rng.phrase(1, 2)])
        canvas.add(prose.lines_of([name], font, width=width, align=0.5))
    gap = rng.uniform(1.2, 4) * font.size
    is_first_page = rng.chance(0.7)  # The others have neither the title nor the header.
    if is_first_page and rng.chance(0.4):
        canvas.add(prose.lines_of([rng.phrase(1, 4)], font.styled(BOLD, rng.uniform(1, 1.5))), gap)
        gap = rng.uniform(1.2, 1.6) * font.size
    canvas.add(_table(rng, font, width, height - canvas.height - gap - 4 * font.size, is_first_page), gap)
    folio = prose.lines_of([f"Page {rng.randint(1, 9)}"], font, width=width, align=0.5)
    return canvas.place(folio, 0, height - folio.height) if has_margins else canvas
