"""Put tables, prose and lookalikes together on a page."""

from collections.abc import Iterator
from contextlib import suppress

from training.generated import prose
from training.generated.canvas import BOLD, PLAIN, Canvas, Font, Run
from training.generated.cells import GENRES, Plan, Row, make_plan, make_rows, repeat_labels
from training.generated.lookalikes import LOOKALIKES, address, chart
from training.generated.looks import Look
from training.generated.spreadsheets import spreadsheet
from training.generated.statements import statement
from training.generated.typesetting import TooWideError, Typesetter
from training.generated.wording import CASES, Chooser

MARGIN = 6  # ems, for a title beside its table
TITLES = {"caption": 2.5, "heading": 2.5, "small": 2.5, "band": 1, "sentence": 1.5, "below": 0.7, "none": 3}
TITLES |= {"margin": 0.8, "top row": 5}


def _is_plainly_a_table(plan: Plan, look: Look, rows: list[Row]) -> bool:
    """False for two bare lines of words, and for what may as well be a list of contents."""
    last = [int(row.texts[-1]) for row in rows if row.texts[-1].isdecimal()]
    if len(plan.columns) == 2 and not plan.has_header and len(last) == len(rows) and last == sorted(last):
        return False
    if not plan.has_header and not all(any(row.texts[n] for row in rows) for n in range(len(plan.columns))):
        return False
    has_figures = len(plan.columns) > 2 and plan.columns[-1].is_figures
    return len(rows) + plan.has_header >= (2 if look.rules == "grid" or has_figures else 3)


def _tables(
    rng: Chooser, font: Font, width: float, sizes: list[int], genre: str = "", rules: str = ""
) -> list[Canvas]:
    """Tables of one design, with about so many rows each."""
    while True:
        plan = make_plan(rng, genre or rng.pick(GENRES))
        short = plan.genre in ("text", "invoice", "terms")
        bodies = [make_rows(rng, plan, min(size, rng.randint(1, 8)) if short else size) for size in sizes]
        if len(bodies) > 1 and rng.chance(0.3):
            repeat_labels(bodies)
        rows = [row for body in bodies for row in body]
        look = Look(rng, font, plan, rows, rules)
        if all(_is_plainly_a_table(plan, look, body) for body in bodies):
            with suppress(TooWideError):
                typesetter = Typesetter(plan, look, rows, width)
                return list(_drawn(rng, typesetter, bodies))


def _drawn(rng: Chooser, typesetter: Typesetter, bodies: list[list[Row]]) -> Iterator[Canvas]:
    """In some series each table has its title in the first cell of its header."""
    first = typesetter.plan.columns[0]
    is_retitled = bool(first.name) and first.kind.endswith("label") and rng.chance(0.4)
    for body in bodies:
        yield typesetter.draw(body)
        first.name = rng.phrase(1, 2) if is_retitled else first.name


def _titled(rng: Chooser, font: Font, tables: list[Canvas], kinds: dict[str, float]) -> list[Canvas]:
    """Each table with the same kind of title, and at times with notes or in a frame."""
    if not tables[0].tables[0]["header_rows"]:  # A small title over it could be the label of a section.
        kinds = {"caption": 1, "below": 0.3, "heading": len(tables) == 1, "none": len(tables) == 1}
    if not any(shape.x0 == shape.x1 for shape in tables[0].shapes):  # Only a wall parts it from the labels.
        kinds = {**kinds, "margin": 0, "top row": 0}
    kind, gap, framed, parts = rng.pick(kinds), rng.uniform(0, 1.2) * font.size, rng.chance(0.12), []
    indent = rng.choice([0, 0, 1]) * font.size
    for table in tables:
        canvas, width = Canvas(), max(table.width, 14 * font.size)
        if kind == "margin":
            title = prose.paragraph(rng.phrase(1, 3), font.styled(BOLD), MARGIN * font.size)
            canvas.place(title, 0, min(run.y for run in table.runs) - title.runs[0].y)
            canvas.place(table, (MARGIN + rng.uniform(0.6, 3)) * font.size, 0)
        elif kind == "top row":
            for _ in range(rng.choice([1, 1, 1, 2, 3])):
                canvas.add(prose.boxed_row(rng, font, table.width, rng.pick(CASES)(rng.phrase(1, 8))))
            canvas.add(table)
        else:
            canvas.add(Canvas() if kind in ("below", "none") else prose.title(rng, font, width, kind))
            canvas.add(table, gap, indent * (kind in ("heading", "small")))
        if kind == "below":
            canvas.add(prose.title(rng, font, width, "caption"), rng.uniform(0.5, 1.2) * font.size)
        elif kind == "top row" and rng.chance(0.25):
            canvas.add(prose.boxed_row(rng, font, table.width, rng.one_of("Note: |* ||") + rng.prose(1, 2)))
        elif rng.chance(0.3 / len(tables)):
            canvas.add(prose.notes(rng, font, width), rng.uniform(0.2, 1.2) * font.size)
        if framed:
            edge = 4 * (gap > font.size / 2)
            canvas.shape(-edge, -edge - 1, canvas.width + edge, canvas.height + edge, "frame")
        parts.append(canvas)
    return parts


def _table_parts(rng: Chooser, font: Font, width: float) -> list[Canvas]:
    """One table, or a series with the same columns."""
    sizes, genre = [rng.choice([rng.randint(1, 6), rng.randint(4, 12), rng.randint(8, 26)])], ""
    if rng.chance(0.28):
        sizes, genre = (
            [rng.randint(1, 7) for _ in range(rng.choice([2, 2, 3, 4, 6]))],
            rng.one_of("||results"),
        )
    return _titled(
        rng, font, _tables(rng, font.styled(PLAIN, rng.choice([1, 1, 0.9])), width, sizes, genre), TITLES
    )


def _beside(rng: Chooser, font: Font, width: float) -> Canvas:
    """A table beside another, or beside prose or a chart."""
    other, gap = rng.pick({"table": 5, "print": 3, "chart": 1}), rng.uniform(1.5, 4) * font.size
    room = (width - gap) * (rng.uniform(0.55, 0.72) if other == "print" else 0.5)
    font = font._replace(size=min(font.size, room / 26))
    parts = _tables(rng, font, room, [rng.randint(3, 12) for _ in range(1 + (other == "table"))])
    if other == "table" and rng.chance(0.5):
        parts[1:] = _tables(rng, font, room, [rng.randint(2, 9)])
    if other == "table" and (rng.chance(0.5) or not all(part.shapes for part in parts)):
        parts = [prose.lines_of([rng.phrase(1, 3)], font.styled(BOLD, 1.15)).add(part, 5) for part in parts]
    elif other == "chart":
        parts.append(chart(rng, font, room))
    elif other == "print":
        small, height = font.styled(PLAIN, rng.uniform(0.7, 1)), parts[0].height * rng.uniform(0.7, 1.4)
        parts.insert(rng.choice([0, 1, 1]), prose.paragraphs(rng, small, width - gap - room, height))
    return Canvas().place(parts[0], 0, 0).place(parts[1], parts[0].width + gap, 0)


def _shared_frame(rng: Chooser, font: Font, width: float) -> Canvas:
    """Two grids with different columns, each under a band with its title."""
    canvas = Canvas()
    while len(canvas.tables) < 2:
        [table] = _tables(rng, font, width, [rng.randint(2, 6)], rng.one_of("small|text|statistics"), "grid")
        if table.tables[0]["header_rows"]:
            band = Canvas().place(prose.lines_of([rng.phrase(2, 4)], font.styled(BOLD, 1.25)), 4, 4)
            band.shape(0, 0, width, band.height + 3, "frame")
            canvas.add(band).add(table)
    return canvas


def _letterhead(rng: Chooser, font: Font, width: float) -> Canvas:
    canvas = prose.lines_of([rng.term("INVOICE|Statement|Order")], font.styled(BOLD, 1.8))
    top = canvas.height + font.size
    right = prose.fields(rng, font) if rng.chance(0.6) else prose.lines_of(address(rng), font)
    return canvas.place(prose.lines_of(address(rng), font), 0, top).place(right, width - right.width, top)


def _column(rng: Chooser, font: Font, width: float, height: float, mix: dict[str, float]) -> Canvas:
    """Parts of the kinds in the mix, one under the other for as long as they fit."""
    canvas, gap, last = Canvas(), rng.between({(0.6, 1.2): 1, (1.2, 2.8): 5}) * font.size, "prose"
    for _ in range(rng.randint(2, 5) if width > 300 else 7):
        if canvas.height > 0.85 * height:
            break
        kind = rng.pick(mix)
        if kind == "table":
            parts = _table_parts(rng, font, width)
        elif kind == "pair":
            parts = [(_beside if rng.chance(0.85) else _shared_frame)(rng, font, width)]
        elif kind == "lookalike":
            parts = [rng.pick(LOOKALIKES)(rng, font, width)]
        else:
            parts = [prose.paragraphs(rng, font, width, rng.uniform(10, 130))]
        centred = kind == "table" and rng.chance(0.3)
        for part in parts:
            space = gap * rng.uniform(0.4, 0.8) if "prose" in (kind, last) else gap
            if last != "prose" and part.tables and not part.tables[0]["header_rows"]:
                space += 2.5 * font.size  # Nothing else may show that a new table starts.
            if canvas.height + space + part.height <= height and part.width <= width + font.size:
                canvas.add(part, space, (width - part.width) / 2 * centred)
                last = kind
    return canvas


def _full_page(rng: Chooser, kind: str, font: Font, width: float, height: float) -> Canvas:
    canvas, foot = Canvas(), prose.running_line(rng, font, width) if rng.chance(0.4) else Canvas()
    if rng.chance(0.4):
        canvas.add(prose.running_line(rng, font, width))
    if kind == "tables" and rng.chance(0.2):
        canvas.add(_letterhead(rng, font, width), font.size)
    top = canvas.height + rng.uniform(1.2, 3) * font.size
    room = height - top - foot.height - 2 * font.size
    mix = {"prose": 2.0, "table": 4 * (kind != "no table"), "lookalike": 3 * (kind != "tables")}
    if rng.chance(0.2):
        gutter = rng.uniform(1.4, 3) * font.size
        narrow, font = (width - gutter) / 2, font._replace(size=min(font.size, width / 54))
        density = rng.choice([1, 8, 8, 12])
        for x in (0, narrow + gutter):
            canvas.place(_column(rng, font, narrow, room, mix | {"prose": density}), x, top)
    else:
        canvas.place(_column(rng, font, width, room, mix | {"pair": mix["table"] / 5}), 0, top)
    return canvas.place(foot, 0, height - foot.height)


def _bare_page(rng: Chooser, kind: str, font: Font, width: float) -> Canvas:
    if kind == "bare lookalike":
        return rng.pick(LOOKALIKES)(rng, font, width)
    if rng.chance(0.08):
        return _beside(rng, font, width)
    sizes = [rng.randint(1, 6) for _ in range(1 + rng.chance(0.08))]
    tables, canvas = _tables(rng, font, width, sizes, rng.pick({"small": 15, "terms": 1, "": 4})), Canvas()
    if rng.chance(0.05):
        canvas.add(prose.running_line(rng, font, max(tables[0].width, 300)))
    for part in _titled(rng, font, tables, TITLES) if sizes[1:] or rng.chance(0.25) else tables:
        canvas.add(part, 2 * font.size)
    return canvas


def make_statement_page(rng: Chooser) -> tuple[str, Canvas, bytes]:
    width, height = rng.choice([(612, 792), (595, 842)])
    margin = rng.uniform(35, 60)
    font = Font(rng.pick({"sans": 6, "serif": 1, "mono": 1}), rng.choice([8, 8, 9, 9, 10]))
    page = Canvas().place(statement(rng, font, width - 2 * margin, height - 2 * margin), margin, margin)
    page.width, page.height = width, height
    if rng.chance(0.35):
        page.sort_by_line()
    return "statement", page, page.pdf(drawn_spaces=rng.chance(0.85))


def make_spreadsheet_page(rng: Chooser) -> tuple[str, Canvas, bytes]:
    width, height = rng.pick({(612, 792): 2, (595, 842): 2, (842, 595): 1})
    margin = rng.uniform(35, 60)
    font = Font(rng.pick({"sans": 5, "serif": 1}), rng.choice([8, 9, 10, 10, 11]))
    page = Canvas().place(spreadsheet(rng, font, width - 2 * margin, height - 2 * margin), margin, margin)
    page.width, page.height = width, height
    return "spreadsheet", page, page.pdf(drawn_spaces=rng.chance(0.9))


def make_page(rng: Chooser) -> tuple[str, Canvas, bytes]:
    """The page's kind, its canvas with the labels, and its PDF."""
    kind = rng.pick({"tables": 47, "mixed": 11, "no table": 9, "bare table": 40, "bare lookalike": 15})
    bare = kind.startswith("bare")
    width, height = rng.pick({(612, 792): 5, (595, 842): 5, (842, 595): 1})
    margin, body = rng.uniform(30, 75), Canvas()
    while not body.runs or body.height > height - 2 * margin or (kind == "tables" and not body.tables):
        font = Font(
            rng.pick({"sans": 6, "serif": 3.5, "mono": 0.7}), rng.choice([7, 8, 9, 9, 10, 10, 10, 11, 12])
        )
        room = width - 2 * margin
        body = (
            _bare_page(rng, kind, font, room)
            if bare
            else _full_page(rng, kind, font, room, height - 2 * margin - 1)
        )
    page = Canvas().place(body, margin, margin)
    page.width, page.height = max(width, page.width), height
    if not bare and rng.chance(0.04):
        page.shape(margin - 12, margin - 12, width - margin + 12, height - margin + 12, "frame")
    if rng.chance(0.1):
        page.sort_by_line()
    spaces = rng.chance(0.3 if bare else 0.7)
    if spaces and rng.chance(0.4):
        page.pad_with_spaces(99 if font.family == "mono" else 1)
    if not bare and rng.chance(0.04):
        mark = Run(
            width / 4, height / 2, rng.one_of("DRAFT|SAMPLE|COPY"), Font("sans", 80, BOLD, 0.85), 0, 40
        )
        page.runs.insert(0, mark if rng.chance(0.7) else Run(18, height / 2, rng.phrase(3, 6), font, 0, 90))
    if rng.chance(0.6):
        page.place_units_apart(rng.uniform(0.6, 0.95))
    return kind, page, page.pdf(spaces)
