"""Things that line up and are no tables. Each takes the chooser, a font and the width that it may fill."""

from collections.abc import Callable

from training.generated.canvas import BOLD, ITALIC, PLAIN, Canvas, Font
from training.generated.prose import lines_of, paragraph, paragraphs, running_line
from training.generated.wording import MONTHS, Chooser


def hanging_list(rng: Chooser, font: Font, width: float) -> Canvas:
    """Bullets, numbered items or paragraphs, notes or references."""
    form = rng.one_of("•|•|–|-|o|{0}.|{0}.|{0})|({0})|[{0}]|({1})|{1}.|{2}.{0}|{2}.{0}.1|{0}")
    canvas, section, start = Canvas(), rng.randint(1, 12), rng.choice([1, 1, 1, rng.randint(2, 18)])
    hang = font.width(form.format(20, "m", section)) + font.size * rng.pick(
        {0.6: 2, 1.5: 2, rng.uniform(2, 10): 1}
    )
    hang, gap = min(hang, width / 3), rng.choice([0.05, 0.2, 0.5, 1]) * font.size
    long, nests = rng.chance(0.5) or form == "{0}", rng.chance(0.25)
    for number in range(start, start + rng.randint(3, 8)):
        marks = [(0.0, form.format(number, chr(96 + number), section))]
        for x, mark in marks + [(hang, f"({letter})") for letter in "abc" if nests and number % 3 == 1]:
            item = paragraph(rng.prose(1, 3) if long else rng.phrase(2, 7), font, width - x - hang)
            canvas.add(lines_of([mark], font).place(item, max(hang, 2 * font.size * bool(x)), 0), gap, x)
    for y in (
        (-2, canvas.height + 3, 1.3 * font.size)[: rng.choice([2, 3 - long])] if rng.chance(0.25) else ()
    ):
        canvas.shape(0, y, width, y)
    return canvas


def numbered_lines(rng: Chooser, font: Font, width: float) -> Canvas:
    lines, leading = font.wrap(rng.prose(4, 12), width - 4 * font.size), rng.uniform(1.2, 2.2)
    start, step = rng.choice([1, rng.randint(2, 400)]), rng.choice([1, 1, 5])
    numbers = lines_of(
        [str(n) * (n % step == 0) for n in range(start, start + len(lines))], font, leading, 2 * font.size, 1
    )
    return numbers.place(lines_of(lines, font, leading), rng.uniform(3, 4) * font.size, 0)


def _expression(rng: Chooser, signs: str) -> str:
    terms = [rng.one_of("a|b|x|y|n|k|2|1|f(x)|2t|(1 + r)|u²|0.5") for _ in range(rng.randint(2, 4))]
    return terms[0] + "".join(f" {rng.one_of(signs)} {term}" for term in terms[1:])


def equations(rng: Chooser, font: Font, width: float) -> Canvas:
    canvas, style, first = Canvas(), font.styled(rng.choice([PLAIN, ITALIC])), rng.randint(1, 30)
    x, step, gap = width * rng.uniform(0.1, 0.3), rng.uniform(1.3, 2.4), rng.choice([0.3, 1, 1, width / 60])
    condition = rng.chance(0.3) and width > 40 * font.size
    for number in range(rng.randint(2, 6)):
        y = font.size * (1 + step * number)
        canvas.text(x, y, rng.one_of("x|y|z|E|g(t)|P(n)"), style, 1)
        canvas.text(x + gap * font.size, y, "= " + _expression(rng, "+|–|×|/"), style)
        canvas.text(width * 0.78, y, f"if n > {number}," * condition, font)
        canvas.text(width, y, f"({first + number})" * rng.chance(0.9), font, 1)
    return canvas


def code(rng: Chooser, font: Font, width: float) -> Canvas:
    """A listing or pseudocode, at times with line numbers, aligned comments and rules."""
    canvas, pseudo, depth = Canvas(), rng.chance(0.4), 0
    font = font if pseudo else Font("mono", min(font.size, width / 32))
    number_form, remark = rng.one_of("||{}|{}:"), rng.one_of("|#|//|;|--")
    openers = (
        "for {0} in {1} do|while {2} > 0 do|if {0} < {2} then"
        if pseudo
        else "if ({0} > {2}) {{|def {0}({1}):"
    )
    steps = rng.choice(["{0} = {2}|{0} := {1}[i]|return {0}", "{0} = {1}({2});|int {0};|{0}.{1}(n);|}}"])
    for number in range(1, rng.randint(5, 16)):
        y, opens = font.size * 1.25 * number, depth < 2 and rng.chance(0.25)
        text = rng.one_of(openers if opens else steps).format(
            *rng.sample(rng.nouns, 2), _expression(rng, "+|*")
        )
        canvas.text(1.5 * font.size, y, number_form.format(number), font, 1)
        canvas.text(font.size * (3 + 1.8 * depth), y, text, font)
        comment = f"{remark} {rng.phrase(1, 4).lower()}"
        room = font.size * (4 + 1.8 * depth) + font.width(text) < 0.55 * width < width - font.width(comment)
        canvas.text(0.55 * width, y, comment * (bool(remark) and room and rng.chance(0.8)), font)
        depth = depth + 1 if opens else max(depth - rng.chance(0.3), 0)
    if pseudo and rng.chance(0.7):
        canvas = lines_of([f"Algorithm {rng.randint(1, 5)} {rng.phrase(1, 3)}"], font.styled(BOLD)).add(
            canvas, 3
        )
        for y in (-2, font.size * 1.4, canvas.height + 3):
            canvas.shape(0, y, width, y)
    elif rng.chance(0.4):
        canvas.shape(0, 0, width, canvas.height + 4, rng.one_of("frame|fill"), 0.93)
    return canvas


def address(rng: Chooser) -> list[str]:
    street = f"{rng.randint(1, 400)} {rng.name()} {rng.one_of('Street|Road|Ave.|Lane')}"
    lines = [
        rng.person(),
        street,
        f"{rng.name()} {rng.randint(10000, 99999)}",
        f"Tel. 555 0{rng.randint(100, 199)}",
    ]
    return lines[: rng.randint(3, 4)]


def people(rng: Chooser, font: Font, width: float) -> Canvas:
    """Authors, addresses or signatures side by side."""
    canvas, kind = Canvas(), rng.one_of("authors|authors|addresses|addresses|signatures")
    number = 2 if kind == "addresses" or width < 45 * font.size else rng.randint(2, 3)
    align, face, headed = (
        rng.choice([0, 0.5]) * (kind != "addresses"),
        rng.choice([PLAIN, BOLD]),
        rng.chance(0.6),
    )
    for place in range(number):
        lines = {
            "authors": [rng.person(), f"{rng.phrase(1, 1)} Institute", f"{rng.name().lower()}@example.org"],
            "addresses": [rng.term(("From:|Bill to", "To:|Ship to")[place % 2])] * headed + address(rng),
            "signatures": ["_" * 18, rng.person(), rng.term("Director|Secretary|Chair")],
        }[kind]
        block = lines_of(lines, font, 1.25, width / number, align)
        block.runs[0] = block.runs[0]._replace(font=font.styled(face))
        canvas.place(block, place * width / number, 0)
    return canvas


def chart(rng: Chooser, font: Font, width: float) -> Canvas:
    """Bars or curves with axes, at times with values, level rules and a legend."""
    canvas, font = Canvas(), font.styled(PLAIN, 0.85)
    width, height, left = min(width, rng.uniform(200, 460)), rng.uniform(70, 170), 3.5 * font.size
    ticks, step, number = (
        rng.randint(3, 6),
        rng.choice([1, 5, 10, 20, 250]),
        rng.randint(3, int(width / 40) + 2),
    )
    kind, valued, ruled, series = (
        rng.one_of("bars|bars|curve"),
        rng.chance(0.6),
        rng.chance(0.5),
        rng.randint(1, 3),
    )
    pitch, year, level = (width - left) / number, rng.choice([0, rng.randint(1990, 2020)]), height / 2
    for tick in range(ticks + 1):
        y = height * (1 - tick / ticks) + font.size
        canvas.text(left - 5, y + 3, str(tick * step), font, 1)
        canvas.shape(left - 3, y, width if ruled or not tick else left, y)
    canvas.shape(left, font.size, left, height + font.size)
    for place in range(number):
        x, y = left + pitch * (place + 0.5), height + font.size
        canvas.text(
            x, y + 1.4 * font.size, str(year + place) if year else MONTHS.split()[place % 12][:3], font, 0.5
        )
        for part in range(series if kind == "bars" else 0):
            rise = rng.uniform(0.3, 1) * height / series
            canvas.shape(x - pitch / 3, y - rise, x + pitch / 3, y, "fill", 0.6 + part / 8)
            canvas.text(
                x,
                y - (rise / 2 - 3 if series > 1 else rise + 2),
                f"{rise * ticks * step / height:.0f}" * valued,
                font,
                0.5,
            )
            y -= rise
        if kind == "curve":
            canvas.shape(x - pitch / 2, level, x + pitch / 2, level := rng.uniform(0.2, 1) * height, "curve")
            canvas.text(x + pitch / 3, level - 4, rng.figure(2, 1) * valued, font, 0.5)
    if kind == "curve" and rng.chance(0.3):  # as when the plot is a picture under its labels
        canvas.shapes.clear()
        canvas.runs = [run for run in canvas.runs if run.x < left or run.y > height or rng.chance(0.5)]
    return canvas.add(legend(rng, font, width - left), 6, left) if rng.chance(0.5) else canvas


def legend(rng: Chooser, font: Font, width: float) -> Canvas:
    canvas, across, em = Canvas(), rng.randint(2, 3) if width > 300 else 2, font.size
    for number in range(across * rng.randint(1, 3)):
        x, y = number % across * min(width / across, 12 * em), (number // across * 1.4 + 1) * em
        canvas.shape(x, y - 0.7 * em, x + 0.7 * em, y, "fill", round(rng.uniform(0.1, 0.8), 2))
        canvas.text(x + 1.1 * em, y, rng.phrase(1, 1), font)
    return canvas


def level_bars(rng: Chooser, font: Font, width: float) -> Canvas:
    canvas, parts, left, step = Canvas(), rng.randint(1, 3), 8 * font.size, rng.uniform(1.6, 2.6) * font.size
    scale = (min(width, 400) - left - 25) / 100
    for number in range(rng.randint(3, 8)):
        x, y = left, step * number + font.size
        canvas.text(0, y, rng.name(), font)
        shares = [rng.randint(18, 100 // parts) for _ in range(parts)]
        for part, share in enumerate(shares if parts == 1 else [*shares[1:], 100 - sum(shares[1:])]):
            canvas.shape(x, y - font.size, x + share * scale, y + font.size / 3, "fill", 0.6 + part / 8)
            canvas.text(
                x + (share * scale + 12 if parts == 1 else share * scale / 2), y, str(share), font, 0.5
            )
            x += share * scale
    return canvas


def diagram(rng: Chooser, font: Font, width: float) -> Canvas:
    """Boxes, framed or filled, with lines or arrows between them."""
    canvas, em = Canvas(), font.size
    across, step = rng.randint(2, max(min(int(width / em / 11), 4), 2)), rng.uniform(4.5, 9) * em
    pitch, rows, kind = width / across, rng.randint(1, 4), rng.one_of("frame|fill")
    wide, tip, words = pitch * rng.uniform(0.6, 0.92), rng.choice([0, em / 3]), rng.choice([2, 2, 4])
    for row, column in ((row, column) for row in range(rows) for column in range(across)):
        if row == 0 or rng.chance(0.8):
            x, y = column * pitch, row * step
            canvas.shape(x, y, x + wide, y + 3.6 * em, kind, 0.8)
            canvas.place(
                lines_of(font.wrap(rng.phrase(1, words), wide * 0.8), font, 1.1, wide, 0.5), x, y + em / 2
            )
            if row:
                canvas.shape(x + wide / 2, y, rng.choice([x, x, 0]) + wide / 2, y - step + 3.6 * em)
                canvas.shape(x + wide / 2 - tip, y - tip, x + wide / 2 + tip, y, "curve")
            elif column:
                canvas.shape(x - pitch + wide, y + 1.5 * em, x, y + 1.5 * em)
    return canvas


def pin_out(rng: Chooser, font: Font, width: float) -> Canvas:
    canvas, pins, em = Canvas(), rng.choice([4, 7, 8, 10]), font.size
    left, right, step = 6 * em, min(rng.uniform(11, 16) * em, width - 5 * em), rng.uniform(1.3, 2) * em
    canvas.shape(left, 0, right, step * (pins + 0.6), "frame")
    for pin in range(1, pins + 1):
        for x, side, number in ((left, -1, pin), (right, 1, 2 * pins + 1 - pin)):
            name = rng.one_of(f"GND|VCC|NC|CLK|A{pin}|Y{pin}|IO{number}|RST")
            canvas.shape(x, step * pin - em / 3, x + side * em, step * pin - em / 3)
            canvas.text(x + side * 1.4 * em, step * pin, name, font, side < 0)
            canvas.text(x - side * 0.4 * em, step * pin, str(number), font, side > 0)
    return canvas


def columns_of_prose(rng: Chooser, font: Font, width: float) -> Canvas:
    """Bare, between rules, or in a frame with a band for their headings."""
    canvas, number = Canvas(), rng.randint(2, 3) if width > 45 * font.size else 2
    dress, pitch, height = rng.one_of("bare|level|upright|frame"), width / number, rng.uniform(110, 380)
    top, gutter = 2.4 * font.size * (dress != "level" and rng.chance(0.5)), rng.uniform(1.2, 3) * font.size
    for place in range(number):
        canvas.text(place * pitch + 5, 1.4 * font.size, rng.phrase(1, 1) * bool(top), font.styled(BOLD))
        canvas.place(paragraphs(rng, font, pitch - gutter, height), place * pitch + 5, top + 4)
    foot = canvas.height + 5
    for y in {0, top, foot} if dress in ("level", "frame") else ():
        canvas.shape(0, y, width, y)
    for place in {"upright": range(1, number), "frame": range(number + 1)}.get(dress, ()):
        canvas.shape(place * pitch, 0, place * pitch, foot)
    return canvas


def index(rng: Chooser, font: Font, width: float) -> Canvas:
    """Terms with their pages after a comma, or at the right after leaders, at times under their letters."""
    canvas, number, depth = Canvas(), rng.randint(1, max(int(width / font.size / 17), 1)), rng.randint(4, 25)
    terms = {rng.phrase(1, 2).lower()[:16] for _ in range(number * depth)}
    letters = {term[0] for term in terms} if rng.chance(0.5) else set()
    leader, room = rng.one_of("|.|. "), min(width / number, 24 * font.size) - 2 * font.size
    for place, term in enumerate(sorted(terms | letters)[: number * depth]):
        folios = ", ".join(map(str, sorted(rng.sample(range(1, 400), rng.randint(1, 2)))))
        x, y = place // depth * width / number, (place % depth + 1) * 1.2 * font.size
        if term in letters:
            canvas.text(x + room / 2 * bool(leader), y, term.upper(), font.styled(BOLD))
        elif leader:
            dots = int((room - font.width(term + folios) - font.size) / font.width(leader))
            canvas.text(x, y, f"{term} {leader * dots}".strip(), font)
            canvas.text(x + room, y, folios, font, 1)
        else:
            canvas.text(x + font.size * rng.chance(0.2), y, f"{term}, {folios}", font)
    return canvas


def contents(rng: Chooser, font: Font, width: float) -> Canvas:
    """Titles with rising page numbers."""
    canvas, em, folio, numbers = Canvas(), font.size, rng.randint(1, 9), [0]
    width, step = min(width, rng.uniform(22, 60) * em), rng.uniform(1.2, 2) * em
    leader, form, depth = (
        rng.one_of("|.|.|. "),
        rng.one_of("||{}|{}|{}.|Chapter {}"),
        rng.choice([1, 1, 2, 3]),
    )
    top_face, indent = rng.choice([PLAIN, BOLD]), rng.choice([0, 1.5, 2, 2.5]) * em
    front, has_authors = (
        ["v", "ix", "xii"][: rng.choice([0, 0, 1, 2, 3])],
        step > 1.5 * em and rng.chance(0.3),
    )
    for number, roman in enumerate(front, 1):
        canvas.text(0, step * number, rng.phrase(1, 3), font)
        canvas.text(width, step * number, roman, font, 1)
    y = step * len(front)
    for number in range(1, rng.randint(4, 22)):
        level = rng.randint(0, min(len(numbers), depth - 1)) * (number > 1)
        numbers = [*numbers[:level], [*numbers, 0][level] + 1]
        style, y, x = font.styled(PLAIN if level else top_face), y + step, indent * level
        canvas.text(x, y, ".".join(map(str, numbers)) if level and form else form.format(numbers[0]), style)
        x += (font.width(form.format(10)) + (1 + 0.7 * (level if indent else depth)) * em) * bool(form)
        text = style.wrap(rng.phrase(1, 6), width - x - 4 * em)[0]
        canvas.text(x, y, text, style)
        dots = int((width - x - style.width(text) - 2.5 * em) / font.width(leader)) if leader else 0
        canvas.text(width - 2 * em, y, (leader * dots).strip(), font, 1)
        canvas.text(width, y, str(folio), style, 1)
        if has_authors:
            canvas.text(x, y := y + 1.1 * em, rng.person(), font)
        folio += rng.choice([0, 1, 1, 2, 3, 7, 15]) or number < 4
    heading = lines_of([rng.term("Contents|Table of Contents|CONTENTS")], font.styled(BOLD, 1.3))
    return heading.add(canvas, em / 2) if rng.chance(0.5) else canvas


def side_by_side(rng: Chooser, font: Font, width: float) -> Canvas:
    """Two lists, or prose beside a list, contents, small print or a quotation in large type."""
    half, font = width * 0.46, font._replace(size=min(font.size, width / 50))
    if rng.chance(0.3):
        parts = [
            lines_of([f"• {rng.phrase(2, 3)}" for _ in range(rng.randint(3, 6))], font, 1.4) for _ in "lr"
        ]
    else:
        aside = paragraphs(rng, font.styled(PLAIN, rng.choice([0.7, 1.5])), half, rng.uniform(40, 160))
        parts = [rng.choice([hanging_list, contents])(rng, font, half) if rng.chance(0.6) else aside]
        parts.insert(rng.randint(0, 1), paragraphs(rng, font, half, parts[0].height * rng.uniform(1, 1.6)))
    return parts[0].place(parts[1], width - half, 0)


def panels(rng: Chooser, font: Font, width: float) -> Canvas:
    """Lists side by side under their headings, as on a slide, in one box or in a box each."""
    canvas, count, em = Canvas(), 2 if width < 45 * font.size else rng.randint(2, 3), font.size
    step, leading, most = width / count, rng.uniform(1.2, 1.7), rng.choice([3, 8])
    title, is_headed = font.styled(BOLD, rng.choice([1, 1.2])), rng.chance(0.8)
    for place in range(count):
        panel = lines_of([rng.phrase(1, 1)], title) if is_headed else Canvas()
        for _ in range(rng.randint(2, 6)):
            item = lines_of(font.wrap(rng.phrase(1, most), step - 4 * em), font)
            panel.add(lines_of(["•"], font).place(item, 1.2 * em, 0), (leading - 1.2) * em)
        canvas.place(panel, place * step + em, em / 2)
    bottom, kind = canvas.height + em / 2, rng.one_of("none|fill|fill|line|line")
    boxes = [(0, width)] if rng.chance(0.5) else [(n * step, (n + 1) * step - em / 2) for n in range(count)]
    for left, right in boxes:
        if kind == "fill":
            canvas.shape(left, 0, right, bottom, kind, 0.9)
        elif kind == "line":
            for y in (0, bottom):
                canvas.shape(left, y, right, y)
            for x in (left, right):
                canvas.shape(x, 0, x, bottom)
    return canvas


def margin_headings(rng: Chooser, font: Font, width: float) -> Canvas:
    canvas, large = Canvas(), font.styled(rng.choice([PLAIN, BOLD]), 1.4)
    for _ in range(rng.randint(2, 3)):
        text = paragraph(rng.prose(4, 8), font, width - 11 * font.size)
        canvas.add(
            lines_of([rng.phrase(1, 1)], large).place(text, 11 * font.size, 0.36 * font.size), 2 * font.size
        )
    return canvas


def career(rng: Chooser, font: Font, width: float) -> Canvas:
    """Posts or degrees as in a curriculum vitae, with their dates at the right and details under them."""
    canvas, face, bullet = Canvas(), rng.choice([PLAIN, BOLD, BOLD]), rng.one_of("•|•|–|")
    has_places, most = rng.chance(0.5), rng.choice([1, 3, 4])
    for _ in range(rng.randint(2, 5)):
        year = rng.randint(1990, 2024)
        heads = [(rng.phrase(2, 4), f"{year} – {year + 2}", face), (rng.phrase(1, 3), rng.name(), ITALIC)]
        for number, (title, aside, style) in enumerate(heads[: 1 + has_places]):
            line = lines_of(font.wrap(title, width / 2)[:1], font.styled(style))
            canvas.add(line.place(lines_of([aside], font, 1, width, 1), 0, 0), 0.6 * font.size * (not number))
        for _ in range(rng.randint(1, most)):
            text = paragraph(rng.prose(1, 2), font, 0.8 * width, most=2)
            canvas.add(lines_of([bullet], font).place(text, 1.3 * font.size * bool(bullet), 0), 1)
    return canvas


LOOKALIKES: dict[Callable[[Chooser, Font, float], Canvas], float] = {
    hanging_list: 5,
    numbered_lines: 1,
    equations: 2,
    code: 3,
    people: 4.5,
    running_line: 0.7,
    chart: 3,
    legend: 1.5,
    level_bars: 1,
    diagram: 2.5,
    pin_out: 1,
    columns_of_prose: 2.5,
    index: 2.5,
    contents: 4,
    side_by_side: 2.5,
    panels: 2.5,
    margin_headings: 0.7,
    career: 1.5,
}
