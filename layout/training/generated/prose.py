"""The text around tables: paragraphs, titles, notes and running heads."""

from training.generated.canvas import BOLD, ITALIC, PLAIN, Canvas, Font
from training.generated.wording import CASES, Chooser


def lines_of(
    texts: list[str], font: Font, leading: float = 1.2, width: float = 0, align: float = 0
) -> Canvas:
    canvas = Canvas()
    for number, text in enumerate(texts):
        canvas.text(align * width, font.size * (0.9 + number * leading), text, font, align)
    return canvas


def paragraph(text: str, font: Font, width: float, justify: bool = False, most: int = 99) -> Canvas:
    lines = font.wrap(text, width)
    if len(lines) > most:
        lines[most - 1 :] = [lines[most - 1].rsplit(" ", 2)[0].rstrip(".,") + "."]
    canvas = lines_of(lines, font)
    for number, run in enumerate(canvas.runs[:-1] if justify else []):
        stretch = (width - font.width(run.text)) / max(run.text.count(" "), 1)
        canvas.runs[number] = run._replace(stretch=min(stretch, font.size))
    return canvas


def paragraphs(rng: Chooser, font: Font, width: float, height: float) -> Canvas:
    """Prose with a heading here and there, of about that height."""
    canvas, justify, gap = Canvas(), rng.chance(0.5), rng.uniform(0.1, 1) * font.size
    while not canvas.runs or canvas.height < height - 2 * font.size:
        if rng.chance(0.15):
            canvas.add(paragraph(rng.phrase(1, 3), font.styled(BOLD), width), font.size)
        most = max(int((height - canvas.height) / font.size / 1.2), 2)
        canvas.add(paragraph(rng.prose(1, 6), font, width, justify, most), gap)
    return canvas


def title(rng: Chooser, font: Font, width: float, kind: str) -> Canvas:
    """A "caption", a "heading", a "small" heading, a shaded "band", or a "sentence" that leads in."""
    if kind == "sentence":
        return paragraph(rng.sentence()[:-1] + rng.one_of(" as follows:|:|."), font, width)
    if kind == "caption":
        text = f"{rng.one_of('Table|Table|TABLE|Exhibit')} {rng.randint(1, 12)}{rng.one_of('.|:| –|')} "
        text, style = text + rng.phrase(2, 14), font.styled(rng.choice([PLAIN, BOLD, ITALIC]))
    else:
        number = rng.one_of(f"|||{rng.randint(1, 30)}.   |{rng.randint(1, 9)}.{rng.randint(1, 9)} ")
        text = number + rng.pick(CASES)(rng.phrase(1, 5))
        style = font.styled(BOLD, rng.choice([1.1, 1.2, 1.5]) if kind == "heading" else 1)
        if kind == "small" and rng.chance(0.4):
            text, style = rng.choice([(text, font.styled(PLAIN, 1.15)), (text.upper(), font.styled(PLAIN))])
    align = rng.choice([0, 0, 0, 0.5]) * (style.width(text) < width and kind in ("caption", "heading"))
    canvas = lines_of(style.wrap(text, width), style, width=width, align=align)
    if kind == "band":
        canvas.shape(-2, -2, width, canvas.height + 1, "fill", 0.8)
        canvas.height += font.size / 3
    elif rng.chance(0.4 if kind == "small" else 0.15):
        second = rng.choice([f"For the year ended 30 June {rng.randint(2001, 2030)}", rng.phrase(2, 6)])
        canvas.add(lines_of(font.wrap(second, width), font.styled(PLAIN, 0.85), 1.2, width, align), 2)
    return canvas


def boxed_row(rng: Chooser, font: Font, width: float, text: str) -> Canvas:
    """A title or a note in a cell that is as wide as its table."""
    is_note, pad = text.endswith("."), rng.uniform(0.1, 0.5) * font.size
    style = (
        font.styled(PLAIN, 0.9)
        if is_note
        else font.styled(rng.choice([BOLD, BOLD, PLAIN]), rng.choice([1, 1, 1.2]))
    )
    align = 0 if is_note else rng.choice([0, 0.5, 0.5])
    lines = lines_of(style.wrap(text, width - 2 * pad), style, width=width - 2 * pad, align=align)
    canvas = Canvas().place(lines, pad, pad)
    foot = canvas.height + pad
    if not is_note and rng.chance(0.5):
        canvas.shape(0, 0, width, foot, "fill", 0.8)
    canvas.shape(0, 0, width, foot, "frame")
    return canvas


def notes(rng: Chooser, font: Font, width: float) -> Canvas:
    canvas, small = Canvas(), font.styled(rng.choice([PLAIN, PLAIN, ITALIC]), rng.choice([0.75, 0.85, 1]))
    if rng.chance(0.12):  # a lone name and value, as under an invoice
        name, value = rng.term("Terms|Payment:|Account:"), rng.values(rng.one_of("word|code"))()
        canvas.text(0, 2 * font.size, name, font)
        canvas.text(font.width(name) + rng.uniform(1, 9) * font.size, 2 * font.size, value, font)
        return canvas
    if rng.chance(0.25):
        return Canvas().place(fields(rng, font), 0, rng.uniform(0.3, 2) * font.size)
    for mark in rng.one_of("Source:|Note:|* **|(1) (2) (3)|a b|1. 2.|Notes: Source:").split():
        top, hang = canvas.height, small.width(mark) + small.size * 0.6
        canvas.place(lines_of([mark], small), 0, top)
        canvas.place(paragraph(rng.sentence(), small, width - hang), hang, top)
    return canvas


def running_line(rng: Chooser, font: Font, width: float) -> Canvas:
    """A running head or foot of two or three parts, on up to three lines."""
    canvas, number = Canvas(), rng.randint(1, 300)
    texts = [
        rng.choice([f"{number}", f"Page {number} of {number + 4}"]),
        rng.phrase(1, 3),
        rng.values("date")(),
    ]
    rng.shuffle(texts)
    depth = rng.choice([0, 0, 0, 1, 2])
    for text, align in zip(texts, rng.choice([(0, 1), (0, 0.5, 1)]), strict=False):
        more = [rng.phrase(1, 2) for _ in range(rng.randint(0, depth))]
        canvas.place(lines_of([text, *more], font._replace(size=min(font.size, 9)), 1.2, width, align), 0, 0)
    if rng.chance(0.5):
        canvas.shape(0, canvas.height + 2, width, canvas.height + 2)
    return canvas


def fields(rng: Chooser, font: Font) -> Canvas:
    """Names with their values, as at the head of an invoice. Readers differ on whether this is a table."""
    canvas, colon, tab = Canvas(), ":" * rng.chance(0.7), rng.uniform(8, 14)
    for number in range(rng.randint(2, 5)):
        y = font.size * (1 + 1.3 * number)
        canvas.text(0, y, rng.phrase(1, 1) + colon, font)
        canvas.text(tab * font.size, y, rng.values(rng.one_of("date|code|word|person"))(), font)
    canvas.other_tables.append(" ".join(run.text for run in canvas.runs))
    return canvas
