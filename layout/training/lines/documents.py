"""Generate reports, manuals, contracts and slides whose every line is labelled."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from random import Random

from pdflayout.base.content import PageContent
from pdflayout.base.tags import Tag
from training.lines.blocks import tokens
from training.lines.floats import Illustrator
from training.lines.truth import LineLabel, Truth, bare
from training.lines.typesetter import Lettering, Press, SetLine, Setting, placed, set_block


def generate(seed: int) -> tuple[list[PageContent], Truth, list[tuple[str, int]]]:
    """The pages of one document, its labels and its bookmarks. The same seed always gives the same."""
    random = Random(seed)
    maker = random.choice([_Report] * 5 + [_Slides] * 2 + [_Scrap] * 9)(random)
    maker.write(random.choice([1, 1, 2, 2]))
    is_anonymous = random.random() < 0.12
    tag_of = _tagger(random, maker.make.levels) if maker.make.needs_tags or random.random() < 0.25 else None
    pages = [leaf.content(*maker.size, is_anonymous, tag_of) for leaf in maker.press.leaves]
    truth = Truth(
        maker.press.marks, set(map(bare, maker.make.run_in_titles)), levels=maker.make.levels.values()
    )
    return pages, truth, maker.make.bookmarks


def _tagger(random: Random, levels: dict[int, tuple[str, int]]) -> Callable[[LineLabel], Tag]:
    """Tags as authors leave them: some headings are only bold paragraphs, and some text is a heading."""
    faked, misused = random.choice([0, 0, 0.3, 1]), random.choice([0, 0, 0.04])
    parting = random.choice(["blocks"] * 6 + ["lines", "merged"])
    seed = random.random()

    def tag_of(mark: LineLabel) -> Tag:
        luck = Random(f"{seed} {mark.block}").random()
        if mark.role == "furniture":
            return Tag("Artifact") if faked < 1 else Tag("P", mark.block + 1)
        is_heading = luck >= faked if mark.role == "heading" else luck < misused
        element = {"blocks": mark.block, "lines": 100 * mark.block + mark.start, "merged": mark.block // 2}
        _, level = levels.get(mark.block, ("", 1))
        return Tag((f"H{level}" if level else "Title") if is_heading else "P", element[parting] + 1)

    return tag_of


class _Document(ABC):
    def __init__(
        self, random: Random, size: tuple[float, float], margin: float, columns: int, em: float
    ) -> None:
        self.random, self.size, self.margin = random, size, margin
        self.measure, gutter = size[0] - 2 * margin, random.uniform(1.4, 2.6) * em
        width = (self.measure - gutter * (columns - 1)) / columns
        self.make = Illustrator(random, width, em, is_slide=size[0] > size[1])
        lefts = [margin + (width + gutter) * column for column in range(columns)]
        border = size[1] * random.choice([0, 0, 0, 0.03, 0.07])  # a small book may be printed on large paper
        self.text_top = border + size[1] * random.uniform(0.07, 0.13)
        self.text_foot = size[1] * random.uniform(0.87, 0.92) - border
        self.press = Press(lefts, self.text_top, self.text_foot, self.start_column)
        self._heads = [
            self._head(border + (self.text_top - border) * random.uniform(0.4, 0.7)),
            self._head(size[1] * random.uniform(0.945, 0.97) - border),
        ]
        for _ in range(random.choice([0, 0, 0, 1, 1, 2])):  # a further line, such as an address
            y, face, _ = random.choice([self._heads[0], self._heads[-1], self._heads[-1]])
            y -= 2.4 * face.size * (y < self.text_top)
            self._heads.append(
                (
                    y + 1.2 * face.size,
                    face,
                    [(random.choice([0, 0.5]), " ".join(self.make.author.sentence(3, 9)))],
                )
            )
        if random.random() < 0.25:  # with nothing in its margins, the text may come close to the edges
            self._heads = []
            self.press = Press(lefts, size[1] * random.uniform(0.02, 0.07), size[1] * 0.96, self.start_column)
        self._step = random.choice([1, 5])  # of page numbers; pages may have been picked from a longer file
        self._has_head_rules = random.random() < 0.3
        self._first_number = random.choice([0, 0, 6, 41, 230])

    @abstractmethod
    def write(self, pages: int) -> None: ...

    def start_column(self) -> None:
        if not self.press.column:
            for y, face, fields in self._heads:
                texts = [
                    (share, text.format(len(self.press.leaves) * self._step + self._first_number))
                    for share, text in fields
                ]
                row = [(share * (self.measure - face.width(text)), text, face) for share, text in texts]
                level = 0.5 * face.size if y < self.text_top else -1.2 * face.size
                rules = [("rules", (0, level, self.measure, level))] * self._has_head_rules
                self.press.put([placed(row, 0, "furniture")._replace(shapes=rules)], self.margin, y)

    def _head(self, y: float) -> tuple[float, Lettering, list[tuple[float, str]]]:
        """A running head or a footer: its baseline, its type, and its texts with their alignments."""
        random, author = self.random, self.make.author
        face = self.make.body._replace(
            size=min(self.make.body.size, 11) * random.choice([0.75, 0.75, 0.85, 0.85, 1, 1, 1.6]),
            bold=random.random() < 0.15,
            italic=random.random() < 0.25,
        )
        name = " ".join(author.title(1, 7))
        name = random.choice([name, name, name.upper(), f"© 2019 {name}", f"www.{author.word()}.org"])
        number = random.choice(["{}", "{}", "Page {}", "Page {} of 300", "- {} -"])
        forms: list[list[tuple[float, str]]] = [
            [],
            [],
            [(0.5, number)],
            [(1, number)],
            [(0, name), (1, number)],
            [(0, number), (1, name)],
            [(random.choice([0, 0.5, 1]), name)],
            [(1, f"{name} | {{}}")],
            [(random.choice([0, 0.5, 1]), f"{name} {number}")],
        ]
        return y, face, random.choice(forms)

    def title(self, y: float, is_cover: bool) -> float:
        """Print a title with its authors and date across the page, and return where they end."""
        make, random, em = self.make, self.random, self.make.body.size
        face = make.headings[0].face._replace(
            size=max(make.headings[0].face.size + 2, em * random.uniform(1.3, 2 + is_cover))
        )
        align = random.choice(["left", "left", "centre", "centre", "right"])
        setting = Setting(
            self.measure * random.choice([0.7, 1, 1]), random.choice([1, 1.2, 1.2, 1.6]), align=align
        )
        words = make.author.title(2, 13)
        text = tokens([word.upper() for word in words] if make.chance(0.2) else words, face)
        lines = set_block(text, setting, "heading", breaks_at=random.randint(1, 6) * make.chance(0.4))
        make.with_level(lines, 0)
        names = [
            word
            for _ in range(random.choice([1, 1, 1, 2, 4]))
            for name in [make.author.name()]
            for word in (*name[:-1], name[-1] + ",")
        ]
        family, scale = random.choice([make.body.family, face.family, "Sans"]), random.choice([1, 1.2, 1.4])
        for byline in ([*names[:-1], names[-1][:-1]], make.author.title(2, 7), make.author.date()):
            plain = make.body._replace(
                family=family,
                size=min(em * random.choice([scale, scale, 1]), 0.8 * face.size),
                bold=make.chance(0.5 if byline[0] == names[0] else 0.2),
                italic=make.chance(0.2),
            )
            lines += set_block(
                tokens(byline, plain), setting._replace(before=em * random.uniform(0.3, 1.5 + 3 * is_cover))
            ) * make.chance(0.55)
        for _ in range(random.choice([0, 0, 0, 1, 2])):  # a field whose label has a line to itself
            label = " ".join(make.author.title(1, 2)) + ":"
            lines += [placed([(0, label, make.bold._replace(size=em + random.randint(0, 1)))], 2.5 * em)]
            lines += [placed([(0, " ".join(make.author.title(1, 3)), make.body)], 1.4 * em)]
        return self.press.put(
            lines, self.margin + (self.measure - setting.width) / 2 * (setting.align == "centre"), y
        )


class _Report(_Document):
    def __init__(self, random: Random) -> None:
        size = random.choice([(612, 792), (595, 842), (595, 842), (432, 648)])
        columns = random.choice([1, 1, 1, 1, 2, 2, 2, 3]) if size[0] > 500 else 1
        em = random.choice([9, 10, 10, 11, 12]) - (columns - 1)
        super().__init__(random, size, random.uniform(40, 90 if columns < 3 else 50), columns, em)
        self._floats, self._notes = random.choice([0, 0.3, 0.6]), random.choice([0, 0.8])
        self._white = random.choice([0, 0, 0.3, 0.6]) * size[1] * (columns > 1)  # under short columns
        make = self.make
        parts = [
            make.items,
            make.led_paragraph,
            make.notice,
            make.clauses,
            make.short_lines,
            make.listing,
            make.formula,
            make.table,
            make.references,
            make.figure,
            make.chart,
            make.flowing_paragraph,
            make.flowing_paragraph,
        ]
        self._parts = [make.paragraph] * random.choice([1, 4, 12]) + [make.items] + random.sample(parts, 3)
        if make.chance(0.1):  # a page of tables
            self._parts = [make.table] * 5 + [make.short_lines]
        self._parts += [make.headed_paragraph] * 3 * make.chance(0.15)
        self._is_plain = True  # the column gets no float and no footnotes

    def start_column(self) -> None:
        super().start_column()
        press, make = self.press, self.make
        left = press.columns[press.column]
        press.bottom = max(press.bottom - self._white, min(press.y + self.size[1] / 5, press.bottom))
        if not self._is_plain and make.chance(self._floats):
            lines = (
                self.random.choice([make.figure, make.chart])() + make.caption("Figure")
                if make.chance(0.6)
                else make.caption("Table") + make.table()
            )
            press.y = press.put(lines, left, press.y) + 1.5 * make.body.size
        if not self._is_plain and make.chance(self._notes):
            notes = make.footnotes()
            top = press.bottom - sum(line.step for line in notes)
            if top > (press.y + press.bottom) / 2:
                press.put(notes, left, top)
                press.bottom = top - self.random.uniform(1, 3) * make.body.size

    def write(self, pages: int) -> None:
        press, make, opening = self.press, self.make, self.random.random()
        press.new_page()
        em = make.body.size
        if opening < 0.08:
            self.title(self.size[1] * self.random.uniform(0.15, 0.45), is_cover=True)
            if pages == 1:
                return
            press.new_page()
        elif opening < 0.4:
            press.top = press.y = self.title(press.y, is_cover=False) + self.random.uniform(0.5, 3) * em
            press.flow((make.heading(self.random.randint(0, 1)) + make.table()) * make.chance(0.3))
        elif opening < 0.48:
            press.flow(make.heading(0) + make.contents())
            if pages == 1:
                return
        elif opening < 0.7:
            press.flow(make.paragraph()[1:])  # the end of a paragraph from an earlier page
        elif opening < 0.8:
            self._letterhead()
        elif opening < 0.87:
            press.flow(make.heading(0) + make.heading(1) + make.paragraph())
        self._is_plain = False
        self._sections(pages)

    def _letterhead(self) -> None:
        """Addresses and fields, one under the other or side by side."""
        press, make = self.press, self.make
        beside = (
            press.put(make.short_lines(), self.margin + 0.6 * self.measure, press.y)
            if make.chance(0.5)
            else 0
        )
        press.flow(make.short_lines())
        press.top = press.y = max(press.y, beside) + 2 * make.body.size

    def _sections(self, pages: int) -> None:
        press, make, random = self.press, self.make, self.random
        end, level, length = (
            (pages, len(press.columns) - 1, random.uniform(0.3, 0.8) * (self.size[1] - self._white)),
            random.choice([-1, -1, 1]),  # The page may start within a section.
            random.choice([1, 2, 4, 9]),
        )
        is_last_text = True
        while (len(press.leaves), press.column, press.y) < end:
            gap = None
            if make.chance(1 / length):
                level = random.randint(0, min(level + 1, 2))
                lines = make.heading(level)
                if level < 2 and make.chance(0.2):
                    level += 1
                    lines += make.heading(level)
                press.flow(lines, keep=4 * make.body.size)
                gap = make.headings[level].after
            part = random.choice(self._parts)
            is_text = part in (make.paragraph, make.led_paragraph, make.headed_paragraph)
            lines = make.paragraph(":", 2) * (not is_text and make.chance(0.5)) + part()
            if (
                gap is not None
                and lines[0].step < (make.prose.leading + 0.01) * make.body.size + make.prose.before
            ):
                lines[0] = lines[0]._replace(step=make.prose.leading * make.body.size + gap)
            elif not is_last_text and make.chance(0.8):
                lines[0] = lines[0]._replace(step=lines[0].step + 0.5 * make.body.size)
            press.flow(lines)
            is_last_text = is_text


class _Scrap(_Report):
    """A page with only a few lines, which show neither margins nor a body type."""

    def write(self, pages: int) -> None:
        make = self.make
        self.press.new_page()
        if make.chance(0.15):
            self.press.top = self.press.y = self.title(self.press.y, is_cover=False) + 2 * make.body.size
            self.press.flow(make.heading(self.random.randint(0, 2)) + make.paragraph(most=2))
            return
        self.press.y += self.random.choice([0, 0.1, 0.6]) * self.size[1]
        parts: list[Callable[[], list[SetLine]]] = [
            make.short_lines,
            make.short_lines,
            make.items,
            make.listing,
            make.listing,
            make.footnotes,
            make.references,
            make.table,
            partial(make.paragraph, most=1),
        ]
        if make.chance(0.25):
            self.press.flow(self.random.choice([make.items, make.references])()[: self.random.choice([4, 6])])
            self.press.flow(make.paragraph(most=2) * make.chance(0.6))
            return
        for _ in range(pages):
            self.press.flow(
                make.heading(0) * make.chance(0.25)
                + self.random.choice([*parts, make.paragraph])()[: self.random.choice([4, 6, 12])]
            )


class _Slides(_Document):
    def __init__(self, random: Random) -> None:
        size = random.choice([(720, 540), (960, 540), (720, 405)])
        super().__init__(random, size, random.uniform(30, 70), 1, size[1] / random.uniform(20, 40))
        em = self.make.body.size
        self._face = self.make.headings[0].face._replace(size=round(em * random.uniform(0.9, 2.2)))
        self._kicker = " ".join(self.make.author.title(2, 4)) * self.make.chance(0.2)  # over every title
        self._setting = Setting(self.measure, 1.1, align=random.choice(["left", "left", "centre"]))

    def write(self, pages: int) -> None:
        press, make = self.press, self.make
        pages += self.random.choice([0, 0, 1, 3])
        for page in range(pages):
            press.new_page()
            if not page and make.chance(0.15):
                self.title(self.size[1] * 0.2, is_cover=True)
                continue
            text = tokens(make.author.title(1, 11), self._face)
            lines = set_block(text, self._setting, "heading", self.random.randint(2, 6) * make.chance(0.2))
            make.with_level(lines, 1)
            if self._kicker and pages > 1:
                lines.insert(
                    0,
                    placed(
                        [(0, self._kicker, self._face._replace(size=0.7 * self._face.size))], 0, "furniture"
                    ),
                )
            y = press.put(lines, self.margin, press.y - self._face.size / 2) + make.body.size
            if make.chance(0.25):
                self._cards(y + make.body.size)
                continue
            for _ in range(2):
                lines = self._part()
                while lines and y + sum(line.step for line in lines) > self.text_foot:
                    lines = [line for line in lines if line.mark.block != lines[-1].mark.block]
                y = press.put(lines, self.margin, y) + make.body.size / 2

    def _cards(self, y: float) -> None:
        """Short texts side by side, each under a heading of its own."""
        make, count = self.make, self.random.randint(2, 3)
        small = make.body._replace(size=0.7 * make.body.size)
        face = small._replace(size=small.size * self.random.uniform(1, 1.4), bold=make.chance(0.7))
        setting = Setting(0.85 * self.measure / count, before=0.6 * small.size)
        for at in range(count):
            lines = make.with_level(set_block(tokens(make.author.title(1, 4), face), setting, "heading"), 2)
            lines += set_block(
                tokens(make.author.sentence(10, 25, self.random.choice(["", "."])), small), setting
            )
            self.press.put(lines, self.margin + at * self.measure / count, y)

    def _part(self) -> list[SetLine]:
        make = self.make
        statement = set_block(
            tokens(make.author.sentence(4, 16, self.random.choice(["", ".", ":"])), make.body), make.plain
        )
        return self.random.choice(
            [
                make.items(),
                make.items(),
                statement + make.items(1),
                make.figure(),
                make.chart(),
                make.listing(),
                make.table(),
                statement,
            ]
        )
