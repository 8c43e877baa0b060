"""The tables, pictures and charts of a generated document, with their captions and notes."""

from itertools import count

from pdflayout.base.content import Box
from training.lines.blocks import Designer, tokens
from training.lines.typesetter import Lettering, SetLine, Setting, placed, set_block


class Illustrator(Designer):
    """A designer that also makes the blocks that are no text."""

    def caption(self, word: str) -> list[SetLine]:
        face = self.random.choice([self.small, self.body, self.bold, self.italic])
        words = [word, f"{self.random.randint(1, 9)}{self.random.choice('.:')}"]
        words += self.author.prose(2) if self.chance(0.5) else self.author.title(3, 12)
        return set_block(
            tokens(words, face),
            self.plain._replace(before=face.size, align=self.random.choice(["left", "centre"])),
        )

    def table(self) -> list[SetLine]:
        face, columns = self.random.choice([self.small, self.body]), 2 + (self.width > 24 * self.body.size)
        lines = []
        for at in range(self.random.randint(3, 8)):
            cells = [
                self.author.figure() if at and n else self.author.word()[:8].capitalize()
                for n in range(columns + 1)
            ]
            row = [
                (n * self.width / (columns + 1), cell, face._replace(bold=not at))
                for n, cell in enumerate(cells)
            ]
            lines.append(placed(row, face.size * (1.4 if at else 2.2)))
        lines[0] = lines[0]._replace(shapes=[("rules", (0, 3, self.width, 3))])
        if self.chance(0.25):  # its unit or its period, over it
            unit = f"({' '.join(self.author.phrase(2, 7))})".split()
            setting = Setting(self.width, align=self.headings[0].align)
            lines[:0] = set_block(tokens(unit, face._replace(italic=self.chance(0.4))), setting)
        form = self.random.choice(["({})", "{}", "{}."])
        for n in range(self.random.choice([0, 0, 0, 1, 3])):
            note = tokens([form.format(n + 1), *self.author.prose(2)], self.small)
            lines += set_block(note, Setting(self.width, before=4), "footnote")
        return lines + self._source() * self.chance(0.4)

    def figure(self) -> list[SetLine]:
        """A picture with a few labels in it."""
        face, height = (
            Lettering("Sans", self.small.size * self.random.uniform(0.8, 1.3), self.chance(0.3)),
            0.0,
        )
        lines = []
        for _ in range(self.random.randint(3, 6)):
            label = " ".join(self.author.title(1, 2)) if self.chance(0.6) else self.author.figure()
            row = [(self.random.uniform(0.1, 0.5) * self.width, label, face)] * self.chance(0.6)
            lines.append(placed(row, self.random.uniform(2, 3) * face.size))
            height += lines[-1].step
        if self.chance(0.6):  # a legend, which could pass for the rest of a sentence
            legend = set_block(
                tokens(self.author.phrase(6, 14), self.body),
                Setting(0.85 * self.width, left=0.1 * self.width, before=8),
            )
            return legend if self.chance(0.5) else [*lines, *legend]
        shape = self.random.choice(["images", "drawings"]), (0, 2 - height, self.width, 8)
        return [*lines, placed([], 8)._replace(shapes=[shape] * self.chance(0.9))]

    def chart(self) -> list[SetLine]:
        """Bars or curves with a title and numbered axes. Its bold and large labels are no headings."""
        random, author, width = self.random, self.author, self.width
        face = Lettering("Sans", self.body.size * random.uniform(0.6, 1.1), self.chance(0.3))
        title = face._replace(size=face.size * random.uniform(1, 1.5), bold=self.chance(0.7))
        centred = Setting(width, before=face.size, align="centre")
        step, unit, ticks = (
            face.size * random.uniform(1.8, 3),
            random.choice(["", "", "%"]),
            random.randint(3, 7),
        )
        lines = set_block(tokens(author.title(2, 8), title), centred) * self.chance(0.5)
        lines += [placed([(0.05 * width, f"{10 * (ticks - n)}{unit}", face)], step) for n in range(ticks + 1)]
        places = [(0.2 + 0.15 * n) * width for n in range(5)]
        shapes: list[tuple[str, Box]] = [("rules", (0.15 * width, 0, 0.9 * width, 0))]
        shapes += [("fills", (x, -random.random() * step * ticks, x + 0.07 * width, 0)) for x in places]
        shapes += [("drawings", (0.15 * width, -step * ticks, 0.9 * width, 0))] * self.chance(0.5)
        lines[-1] = lines[-1]._replace(shapes=shapes)
        lines.append(placed([(x, str(2015 + n), face) for n, x in enumerate(places)], 1.3 * face.size))
        lines += set_block(tokens(author.title(1, 3), face._replace(bold=True)), centred) * self.chance(0.5)
        return lines + self._source() * self.chance(0.4)

    def flowing_paragraph(self) -> list[SetLine]:
        """One that is narrower for some lines, beside a picture, its caption, a quotation or a sidebar."""
        random, em = self.random, self.body.size
        if self.width < 30 * em:
            return self.paragraph()
        text = tokens(self.author.prose(3) + self.author.sentence(60, 130), self.body)
        is_left, narrow = self.chance(0.5), random.uniform(0.45, 0.75) * self.width
        inset = (
            self.prose._replace(left=self.width - narrow) if is_left else self.prose._replace(width=narrow)
        )
        gutter = random.uniform(1, 2.5) * em
        side = Setting(self.width - narrow - gutter) if is_left else Setting(self.width, left=narrow + gutter)
        beside = self._beside_text(side)
        depth = round(sum(line.step for line in beside) / (self.prose.leading * em)) + 2
        parts = (self.prose, random.choice([0, 0, 1, 2, 4])), (inset, depth), (self.prose, len(text))
        lines: list[SetLine] = []
        for setting, most in parts:
            rest = text[sum(len(line.words) for line in lines) :]
            part = (
                set_block(rest, setting._replace(before=0, first_indent=0) if lines else setting)
                if rest
                else []
            )
            part[:1] = [line._replace(beside=beside * (setting is inset)) for line in part[:1]]
            lines += part[:most]
        if len(lines) < parts[0][1] + depth:
            return self.paragraph()  # It would end beside the float.
        marks = (lines[0].mark._replace(start=at, end=at + 1, is_last=at + 1 == len(lines)) for at in count())
        return [line._replace(mark=mark) for line, mark in zip(lines, marks, strict=False)]

    def _beside_text(self, side: Setting) -> list[SetLine]:
        """A picture, some text, or the one over the other."""
        random, em = self.random, self.body.size
        faces = [
            self.small,
            self.italic,
            self.body,
            self.small._replace(family="Sans"),
            self.body._replace(size=1.5 * em),
        ]
        height = random.uniform(3, 7) * em
        picture = [placed([], height)._replace(shapes=[("images", (side.left, em - height, side.width, 0))])]
        words = ["Figure", "2."] * self.chance(0.3) + self.author.sentence(4, 24)
        text = set_block(
            tokens(words, random.choice(faces)),
            side._replace(align=random.choice(["left", "left", "centre"])),
        )
        return random.choice([picture, text, text, picture + text])

    def _source(self) -> list[SetLine]:
        words = [
            self.random.choice(["Source:", "Note:", "*"]),
            *self.author.sentence(2, self.random.choice([3, 20])),
        ]
        face = self.random.choice([self.small, self.small, self.italic, self.small._replace(italic=True)])
        return set_block(
            tokens(words, face), Setting(self.width, before=self.random.uniform(3, 10)), "footnote"
        )
