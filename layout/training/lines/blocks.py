"""The parts of a generated document, each in a style that is drawn once for the whole document."""

from random import Random
from typing import NamedTuple

from training.lines.typesetter import Lettering, SetLine, Setting, Token, placed, set_block
from training.lines.writing import Author

_BULLETS = ["•", "•", "•", "–", "-", "▪", "◦", "➢", "*"]
_COUNTERS = ["{n}.", "{n}.", "{n})", "({n})", "({a})", "{a})", "{a}.", "({i})"]
_SCHEMES = [
    *[("", "", "")] * 5,
    *[("{n}", "{k}.{n}", "{k}.{k}.{n}"), ("{n}.", "{k}.{n}.", "{k}.{k}.{n}."), ("{n}.", "{k}.{n}", "")],
    *[
        ("{I}.", "{A}.", "{n}."),
        ("Chapter {n}", "", ""),
        *[("Item {n}.", "", "")] * 3,
        ("Part {I}", "Article {n}.", ""),
        ("Step {n}:", "{a}.", ""),
        ("Division {n}—", "§ {k}{n}", "({a})"),
        ("Item {n}.", "Note {n} –", ""),
        ("■", "", ""),
    ],
]
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_STATEMENTS = [
    "{w} = {v}({n});",
    "if ({w} < {n}) {{",
    "}}",
    "return {w}",
    "$ {w} --{v}",
    "{w}.{v}()",
    "# {w} {v}",
    "{w}",
]
_STEPS = [
    "{w} ← {v} + {n}",
    "for each {w} in {v} do",
    "if {w} then",
    "if the {w} has {v} then",
    "end",
    "{w} the {v} and the {w}",
    "while the {w} is {v} do",
    "return {w}",
    "{w} → {v} {w}",
    "| {v}",
]


def tokens(words: list[str], face: Lettering) -> list[Token]:
    return [(word, face) for word in words]


def _label(form: str, n: int) -> list[str]:
    a, i = "abcdefghi"[n % 9], _ROMAN[n % 9]
    return form.format(n=n + 1, k=2, a=a, A=a.upper(), i=i, I=i.upper()).split()


class HeadingStyle(NamedTuple):
    face: Lettering
    capitals: bool
    number: str
    end: str
    before: float
    after: float
    align: str
    drawing: str  # underline, rule, band or nothing


def _plainness(style: HeadingStyle) -> tuple[float, bool, bool, bool]:
    """Designers give the plainer styles to the lower levels."""
    face = style.face
    return -face.size, not (face.bold or face.family == "Display"), not style.capitals, face.italic


class Designer:
    """Makes blocks for a column of one width."""

    def __init__(self, random: Random, width: float, size: float, is_slide: bool = False) -> None:
        self.random, self.author, self.width = random, Author(random), width
        self.body = Lettering(random.choice(["Serif"] * 10 + ["Sans"] * 10 + ["Mono"] * (not is_slide)), size)
        self.bold, self.italic = self.body._replace(bold=True), self.body._replace(italic=True)
        self.small = self.body._replace(size=size * random.choice([0.75, 0.8, 0.9]))
        leading = random.choice([1.1, 1.15, 1.2, 1.2, 1.2, 1.25, 1.35, 1.5, 1.5 if is_slide else 2.0])
        indent = 0 if is_slide else size * random.choice([0, 0, 0, 1, 1.5, 3])
        gap = size * random.choice([0, 0, 0, 0.5] if indent else [0, 0.3, 0.5, 0.7, 0.8, 1, leading, leading])
        align = "justify" if random.random() < 0.45 and not is_slide else "left"
        self.prose = Setting(width, leading, gap, 0, indent, align, self.chance(0.4))
        self.plain = self.prose._replace(first_indent=0, align="left", hyphenates=False)
        scheme, scale = random.choice(_SCHEMES), random.choice([1, 1.1, 1.2, 1.3, 1.5, 1.8, 2.2])
        styles = sorted((self._heading_style(scale ** (1 - level / 2)) for level in range(3)), key=_plainness)
        self.headings = [style._replace(number=number) for style, number in zip(styles, scheme, strict=True)]
        if scheme[0] and self.chance(0.4):  # Only their numbers, or the lack of one, tell the levels apart.
            alike = 3 if scheme[1] else 2
            self.headings[:alike] = [self.headings[0]._replace(number=number) for number in scheme[:alike]]
        self.needs_tags = not scheme[0] and self.chance(0.15)  # Its types say nothing about the levels.
        if self.needs_tags:
            random.shuffle(self.headings)
        # Each level is indented by this much more than the one above it.
        self._section_indent = size * random.choice([0] * 9 + [1.5, 2, 3]) * (width > 30 * size)
        if self._section_indent and self.chance(0.5):  # Only their indents tell the levels apart.
            self.headings = [self.headings[0]._replace(number="", align="left")] * 3
        self._counts = [random.choice([0, 0, 3]), 0, 0]
        self._tab = size * random.choice([0, 0, 0, 1, 2, 4])  # after a heading's number
        self._has_bookmarks = self.chance(0.25)
        if self._has_bookmarks and self.chance(0.25):  # Only their bookmarks tell some headings from text.
            self.headings[1:] = [self.headings[1]._replace(face=self.body, capitals=False, drawing="")] * 2
        self.levels: dict[int, tuple[str, int]] = {}  # the text and the level of each heading, by its block
        self.bookmarks: list[tuple[str, int]] = []
        self.run_in_titles: list[str] = []
        self._has_margin = self.chance(0.5) and width > 35 * size
        self._shrinking = random.choice([0.8, 0.9, 1]) if is_slide else 1  # of a list's type at each level
        self._markers = [random.choice(_BULLETS), random.choice(_COUNTERS), random.choice(_BULLETS)]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _heading_style(self, scale: float) -> HeadingStyle:
        random, em = self.random, self.body.size
        family = random.choice([self.body.family] * 4 + ["Sans", "Display"])
        face = Lettering(
            family, round(em * scale), self.chance(0.65) and family != "Display", self.chance(0.15)
        )
        capitals, drawing = self.chance(0.2), random.choice([""] * 12 + ["underline", "rule", "band"])
        is_plain = (
            face.family == self.body.family
            and face.size < 1.08 * em
            and not any([*face[2:], capitals, drawing])
        )
        face = face._replace(bold=face.bold or (is_plain and self.chance(0.6)))
        before = self.prose.before + em * random.choice(
            [0.4 * (is_plain or not self.prose.before), 0.6, 1, 1.5]
        )
        after = random.choice([0, 0.2 * em, 0.5 * em, self.prose.before, self.prose.before])
        end = random.choice([""] * 12 + [":", ":", "." * (not is_plain)])
        return HeadingStyle(
            face, capitals, "", end, before, after, random.choice(["left"] * 7 + ["centre"]), drawing
        )

    def with_level(self, heading: list[SetLine], level: int) -> list[SetLine]:
        """Note a heading's level. A title has 0."""
        self.levels[heading[0].mark.block] = (
            " ".join(word for line in heading for _, word, _ in line.words),
            level,
        )
        return heading

    def heading(self, level: int) -> list[SetLine]:
        style = self.headings[level]
        words = [*_label(style.number, self._counts[level]), *self.author.title()]
        if self.chance(0.05):
            words[len(style.number.split()) :] = [
                self.random.choice(["Abstract", "Summary", "Contents", "References"])
            ]
        words += [self.random.choice(["2021", "3", "(2)", f"({self.author.word()})"])] * self.chance(0.1)
        words[-1] += style.end or "?" * self.chance(0.05)
        self.bookmarks += [(" ".join(words), level + 1)] * (
            self._has_bookmarks and (level < 2 or self.chance(0.5))
        )
        self._counts[level:] = [self._counts[level] + 1, *[0] * (2 - level)]
        left = level * self._section_indent
        self.prose, self.plain = self.prose._replace(left=left), self.plain._replace(left=left)
        setting = Setting(self.width, min(self.prose.leading, 1.3), style.before, left, align=style.align)
        text = tokens([word.upper() if style.capitals else word for word in words], style.face)
        if len(text) < 4 and self.chance(0.05):  # a remark in the body's type, such as a unit
            text += tokens(f"({' '.join(self.author.phrase(1, 3))})".split(), self.body)
        lines = self.with_level(set_block(text, setting, "heading"), level + 1)
        if style.number and len(lines) == 1 and style.align == "left":
            numbered = len(style.number.split())
            shifted = [
                (x + self._tab * (at >= numbered), word, face)
                for at, (x, word, face) in enumerate(lines[0].words)
            ]
            lines = [lines[0]._replace(words=shifted)]
        (start, _, _), (x, last, face) = lines[-1].words[0], lines[-1].words[-1]
        shape = {
            "underline": ("rules", (start, 1.5, x + face.width(last), 1.5)),
            "rule": ("rules", (0, 0.4 * face.size, self.width, 0.4 * face.size)),
            "band": ("fills", (-2, -1.2 * face.size * len(lines), self.width, 0.35 * face.size)),
        }.get(style.drawing)
        return [*lines[:-1], lines[-1]._replace(shapes=[shape] if shape else [])]

    def paragraph(self, end: str = ".", most: int = 6) -> list[SetLine]:
        text = tokens(self.author.prose(most, end), self.body)
        if self.chance(0.2):
            at, face = (
                self.random.randrange(len(text)),
                self.random.choice([self.bold, self.italic, self.body._replace(family="Mono")]),
            )
            span = slice(at, at + self.random.choice([1, 2, 4, 12]))
            text[span] = [(word, face) for word, _ in text[span]]
        return set_block(text, self.prose)

    def led_paragraph(self) -> list[SetLine]:
        """One that starts with a term or a label in another font, which is no heading."""
        term = self.author.title(1, 4)
        lead = self.random.choice(
            [[*term[:-1], term[-1] + ":"], term, [term[0], f"{self.random.randint(1, 9)}."]]
        )
        rest = (
            self.author.prose(3) if lead is not term else [*self.author.phrase(2, 9), *self.author.prose(2)]
        )
        return set_block(
            tokens(lead, self.random.choice([self.bold, self.bold, self.italic])) + tokens(rest, self.body),
            self.prose,
        )

    def headed_paragraph(self) -> list[SetLine]:
        """One whose heading stands beside it in the margin, or has a section's number and runs in."""
        if self._has_margin:
            title, left = " ".join(self.author.title(1, 2))[:14].strip(), 10 * self.body.size
            first, *rest = set_block(
                tokens(self.author.prose(3), self.body), self.plain._replace(left=left, before=self.body.size)
            )
            heading = placed([(0, title, self.bold)], 0).words
            self.run_in_titles.append(title)
            return [
                first._replace(words=heading + first.words, mark=first.mark._replace(role="unsure")),
                *rest,
            ]
        words = [f"2.{self.random.randint(1, 9)}.{self.random.randint(1, 4)}", *self.author.sentence(1, 8)]
        self.run_in_titles.append(" ".join(words))
        face = self.random.choice([self.bold, self.italic])
        return set_block(tokens(words, face) + tokens(self.author.prose(4), self.body), self.prose)

    def notice(self) -> list[SetLine]:
        """A warning or a quotation: sentences in a type that stands out."""
        face = self.random.choice(
            [self.bold, self.italic, self.small, self.italic._replace(size=1.3 * self.body.size)]
        )
        words = [word.upper() for word in self.author.prose(2)] if self.chance(0.15) else self.author.prose(2)
        inset = self.random.choice([0, 2 * self.body.size])
        return set_block(
            tokens(words, face),
            self.plain._replace(before=self.body.size, left=inset, width=self.width - inset),
        )

    def items(self, depth: int = 0) -> list[SetLine]:
        random, em = self.random, self.body.size
        form, length = self._markers[(depth + self.chance(0.3)) % 3], random.choice([3, 6, 12, 40])
        end, gap = random.choice(["", "", ".", ".", ";"]), random.choice([0, 0, 0.3 * em, self.prose.before])
        left, hangs = em * (random.choice([0, 1.5]) + 2 * depth), self.chance(0.85)
        hang, make = (
            em * (2.2 if "{" in form else random.choice([1, 1.6])),
            random.choice([self.author.sentence] * 2 + [None]),
        )
        face = self.bold if self.chance(0.08) else self.body
        face = face._replace(size=em * self._shrinking ** (depth - 1) if self._shrinking < 1 else em)
        lines: list[SetLine] = []
        for n in range(random.randint(2, 5)):
            words = make(1, length, end) if make else self.author.phrase(1, length)
            words += self.author.prose(2) if end == "." and length > 12 and self.chance(0.4) else []
            setting = self.prose._replace(
                before=gap, left=left + hang * hangs, first_indent=hang * (not hangs)
            )
            first, *rest = set_block(tokens(words, face), setting)
            marker = left, _label(form, n)[0], self.body._replace(size=face.size)
            lines += [first._replace(words=[marker, *first.words]), *rest]
            if depth < 2 and self.chance(0.5 if self._shrinking < 1 else 0.12):
                lines += self.items(depth + 1)
        return lines

    def clauses(self) -> list[SetLine]:
        """Numbered paragraphs of a contract, whose first lines look like headings."""
        form, hang = (
            self.random.choice(["{k}.{n}", "{k}.{n}.", "{n}.", "{k}.{k}.{n}", "({n})", "({n})"]),
            self.random.choice([0, 3 * self.body.size]),
        )
        setting = self.prose._replace(left=hang, first_indent=-hang)
        face = self.random.choice([self.body, self.bold])
        return [
            line
            for n in range(self.random.randint(2, 4))
            for line in set_block(
                tokens(_label(form, n), face) + tokens(self.author.prose(2), self.body), setting
            )
        ]

    def references(self) -> list[SetLine]:
        face, is_numbered = self.random.choice([self.body, self.small]), self.chance(0.5)
        setting = self.prose._replace(
            left=1.5 * face.size, first_indent=-1.5 * face.size, before=self.random.choice([0, 3])
        )
        lines, has_pages = [], self.chance(0.5)
        for n in range(self.random.randint(2, 14)):
            authors = [
                word + "," * (at % 2) for at, word in enumerate(self.author.name() + self.author.name())
            ]
            text = tokens([f"[{n + 1}]"] * is_numbered + authors + self.author.sentence(4, 14), face)
            text += tokens(self.author.title(1, 4), face._replace(italic=is_numbered))
            pages = [f"{n + 3}:{n}1–{n}9" + "." * self.chance(0.8)]
            lines += set_block(
                text + tokens(pages if has_pages else self.author.sentence(1, 4), face), setting
            )
        return lines

    def short_lines(self) -> list[SetLine]:
        """An address, a signature, a verse, or a form's fields."""
        author, em = self.author, self.body.size
        kind, face = self.random.randrange(6), self.random.choice([self.body, self.bold])
        step, tab = self.random.choice([self.prose.leading, 1.2, 1.2, 2]) * em, self.chance(0.5)
        lines: list[SetLine] = []
        for _ in range(self.random.randint(2, 6)):
            label, value = (
                " ".join(author.title(1, 2)),
                self.random.choice([author.name, author.date, author.title])()[:3],
            )
            if kind < 2:
                x = max(self.width / 3 * tab, face.width(label + ": "))
                row = [(0.0, label + ":", face), (x, " ".join(value), self.body)]
            else:
                street = [str(self.random.randint(1, 99)), *author.name()]
                address = self.random.choice(
                    [value, street, author.name() + author.name()[:1], author.name()[:1]]
                )
                words = [address, address, author.phrase(2, 5), [f"{author.word()}@{author.word()}.org"]][
                    kind - 2
                ]
                row = [(0.0, " ".join(words), self.body)]
            lines.append(placed(row, step + em * (not lines)))
        return lines

    def listing(self) -> list[SetLine]:
        is_typed, depth = self.chance(0.4), 0
        lines: list[SetLine] = []
        face = self.random.choice([self.small, self.body])._replace(
            family="Mono" if is_typed else self.body.family
        )
        for _ in range(self.random.choice([1, 2, 4, 9]) if is_typed else self.random.randint(4, 8)):
            form = self.random.choice(_STATEMENTS if is_typed else _STEPS)
            text = form.format(w=self.author.word(), v=self.author.word(), n=self.random.randint(0, 99))
            lines.append(
                placed([((1 + 1.2 * depth) * face.size, text, face)], face.size * (1.2 if lines else 2))
            )
            depth = max(0, min(3, depth + self.random.choice([-1, 0, 1])))
        return lines

    def formula(self) -> list[SetLine]:
        """One inside a sentence, which is not joined across it."""
        text, em = f"{self.random.choice('xyhT')} = {self.random.randint(2, 9)} a + b / c", self.body.size
        number = [(self.width - 1.5 * em, "(3)", self.body)] * self.chance(0.5)
        rest = set_block(
            tokens(["where", *self.author.phrase(3, 12), *self.author.prose(2)], self.body),
            self.prose._replace(first_indent=0, before=0.7 * em),
        )
        return [*self.paragraph("", 2), placed([(self.width / 3, text, self.italic), *number], 2 * em), *rest]

    def contents(self) -> list[SetLine]:
        has_dots, page, lines = self.chance(0.6), 1, []
        for n in range(self.random.randint(6, 20)):
            is_chapter, page = self.chance(0.3), page + self.random.randint(0, 9)
            face, x = (self.bold, 0.0) if is_chapter else (self.body, self.body.size)
            text = " ".join([*_label(self.headings[not is_chapter].number, n), *self.author.title(1, 4)])
            dots = int((self.width - x - face.width(text + " 0000")) / face.width(".")) * has_dots
            row = [(x, f"{text} {'.' * dots}", face), (self.width - face.width(str(page)), str(page), face)]
            lines.append(placed(row, face.size * (1.4 + 0.6 * is_chapter)))
        return lines

    def footnotes(self) -> list[SetLine]:
        face = self.small if self.chance(0.6) else self.body
        first, lines = self.random.randint(0, 6), []
        for mark in self.random.choice(["¹²³⁴⁵⁶⁷⁸⁹"[first:], "123456789"[first:], "*†‡"])[
            : self.random.randint(1, 3)
        ]:
            words = self.author.prose(2, self.random.choice([".", ".", ""]))
            words[:1] = self.random.choice([[mark, words[0]], [mark + words[0]], words[:1]])
            lines += set_block(tokens(words, face), Setting(self.width, align=self.prose.align), "footnote")
        rule = "rules", (0, -1.2 * face.size, self.width / 3, -1.2 * face.size)
        return [lines[0]._replace(shapes=[rule] * self.chance(0.6)), *lines[1:]]
