"""Score pdflayout on formulas from a grammar, typeset by Typst and by LaTeX where that is installed."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

import pdflayout
from documents import ADJECTIVES, NOUNS, VERBS

# In per cent, for the run of two seeds that CI makes. They are a few points under what it gives.
FLOORS = {"displays exact": 90, "inline exact": 90, "written right": 93, "prose kept": 99}
PAIRS = 15  # of a display and a formula in a line, in each document

GREEK = "alpha beta gamma delta lambda mu sigma tau theta omega Gamma Omega".split()
LATEX_FONTS = {"LaTeX, Computer Modern": "", "LaTeX, Times": "mathptmx", "LaTeX, Palatino": "mathpazo"}


class Math(NamedTuple):
    """One formula in both languages. The LaTeX is also the right answer."""

    latex: str
    typst: str


def built(latex: str, typst: str, *parts: Math) -> Math:
    """The two patterns, with the parts in the place of each @."""
    for part in parts:
        latex, typst = latex.replace("@", part.latex, 1), typst.replace("@", part.typst, 1)
    return Math(latex, typst)


class Grammar(Random):
    def letter(self) -> Math:
        if self.random() < 0.3:
            name = self.choice(GREEK)
            return Math(rf"\{name} ", name)
        return Math(*[self.choice("abcfgkmnpqrstuvxyzABEFMNRTV")] * 2)

    def index(self, depth: int) -> Math:
        simple = [self.letter(), Math(*[str(self.randint(0, 12))] * 2)]
        if depth > 0 and self.random() < 0.4:
            return self.choice(
                [built("@+@", "@ + @", *simple), built("-@", "-@", simple[0]), self.scripted(depth - 1)]
            )
        return self.choice(simple)

    def scripted(self, depth: int) -> Math:
        latex, typst = self.choice([("@_{@}", "@_(@)"), ("@^{@}", "@^(@)"), ("@_{@}^{@}", "@_(@)^(@)")])
        return built(latex, typst, self.letter(), self.index(depth), self.index(depth))

    def factor(self, depth: int, is_display: bool) -> Math:
        if depth <= 0 or self.random() < 0.35:
            latex, typst = self.choice(
                [("hat", "hat"), ("tilde", "tilde"), ("dot", "dot"), ("bar", "macron")]
            )
            accented = built(rf"\{latex}{{@}}", f"{typst}(@)", self.letter())
            return self.choice([self.letter(), self.scripted(1), self.scripted(2), accented])
        a, b = (self.sum(depth - 1, is_display) for _ in range(2))
        name = self.choice(["sin", "log", "exp"])
        patterns = [
            (r"\frac{@}{@}", "frac(@, @)", a, b),
            (r"\sqrt{@}", "sqrt(@)", a),
            (r"\sqrt[3]{@}", "root(3, @)", a),
            (r"\left(@\right)^{@}", "(@)^(@)", a, self.index(0)),
            (rf"\{name}\left(@\right)", f"{name}(@)", a),
            (r"\left|@\right|", "abs(@)", self.scripted(1)),
            (r"\overline{@@}", "overline(@ @)", self.letter(), self.letter()),
            (r"\sum_{@=1}^{@}@", "sum_(@ = 1)^(@) @", self.letter(), self.letter(), self.scripted(1)),
            (r"\int_{@}^{@}@", "integral_(@)^(@) @", self.index(0), self.index(0), self.scripted(1)),
            (r"\lim_{@\to0}@", "lim_(@ -> 0) @", self.letter(), self.scripted(1)),
        ]
        return built(*self.choice(patterns[:1] * 2 * is_display + patterns))

    def sum(self, depth: int, is_display: bool) -> Math:
        first = self.factor(depth, is_display)
        if self.random() < 0.5:
            return first
        sign = self.choice([Math("+", "+"), Math("-", "-"), Math(r"\times ", "times")])
        return built("@@@", "@ @ @", first, sign, self.factor(depth - 1, is_display))

    def equation(self, depth: int, is_display: bool) -> Math:
        relations = ["=", "=", "=", r"\leq ", r"\neq ", r"\approx "], ["=", "=", "=", "<=", "!=", "approx"]
        relation = self.choice(list(map(Math, *relations)))
        return built("@@@", "@ @ @", self.scripted(1), relation, self.sum(depth, is_display))

    def display(self) -> Math:
        left, cells = self.scripted(0), [self.sum(1, False) for _ in range(4)]
        patterns = [
            (r"@=\begin{pmatrix}@&@\\@&@\end{pmatrix}", "@ = mat(@, @; @, @)"),
            (
                r"@=\begin{cases}@&\mathrm{if}\ @>0\\@&\mathrm{otherwise}\end{cases}",
                '@ = cases(@ quad & "if" @ > 0, @ quad & "otherwise")',
            ),
            (r"\begin{aligned}@&=@+@\\&=@\end{aligned}", r"@ & = @ + @ \ & = @"),
        ]
        return built(*self.choice(patterns), left, *cells) if self.random() < 0.25 else self.equation(3, True)

    def sentence(self) -> str:
        return " ".join(
            self.choice(words) for words in (ADJECTIVES[:10], NOUNS, VERBS, ADJECTIVES[:10], NOUNS)
        )


class Passage(NamedTuple):
    words: tuple[str, str]  # before and after the formula in the line
    inline: Math
    display: Math


def passages(seed: int) -> list[Passage]:
    grammar = Grammar(seed)
    return [
        Passage((grammar.sentence(), grammar.sentence()), grammar.equation(1, False), grammar.display())
        for _ in range(PAIRS)
    ]


def with_typst(made: list[Passage], is_numbered: bool) -> bytes:
    import typst

    source = [
        "#set par(justify: true)\n#set text(hyphenate: false)",
        '#set math.equation(numbering: "(1)")' * is_numbered,
    ]
    source += [
        f"The {a} ${inline.typst}$ when the {b}:\n$ {display.typst} $" for (a, b), inline, display in made
    ]
    return typst.compile("\n\n".join(source).encode())


def with_latex(made: list[Passage], is_numbered: bool, package: str) -> bytes:
    kind = "equation" if is_numbered else "equation*"
    source = [
        rf"\documentclass{{article}}\usepackage{{{package or 'amssymb'},amsmath}}",
        r"\begin{document}\hyphenpenalty10000",
    ]
    for (a, b), inline, display in made:
        source.append(
            rf"The {a} ${inline.latex}$ when the {b}: \begin{{{kind}}}{display.latex}\end{{{kind}}}"
        )
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "made.tex").write_text("\n\n".join([*source, r"\end{document}"]))
        subprocess.run(
            ["pdflatex", "-interaction=batchmode", "made"], cwd=folder, check=True, capture_output=True
        )
        return (Path(folder) / "made.pdf").read_bytes()


def plain(latex: str) -> str:
    """Without what only chooses a size, a space or a style."""
    latex = re.sub(r"\\(?:mathit|mathrm)\{(\w+)\}", r"\1", latex.replace(r"\\", ";"))
    return (
        re.sub(r"\\(?:left|right|quad)\b|\\ |\s", "", latex)
        .replace(r"\overline", r"\bar")
        .replace(r"\wide", "\\")
    )


def checks(made: list[Passage], pdf: bytes) -> Iterator[tuple[str, bool, str]]:
    text = pdflayout.extract_text(pdf, "markdown")
    displays = {plain(re.sub(r"\\tag\{\d+\}", "", found)) for found in re.findall(r"\$\$(.+?)\$\$", text)}
    inline = set(map(plain, re.findall(r"\$(.+?)\$", re.sub(r"\$\$.+?\$\$", "", text))))
    for passage in made:
        yield "displays exact", plain(passage.display.latex) in displays, passage.display.latex
        yield "inline exact", plain(passage.inline.latex) in inline, passage.inline.latex
        yield from (("prose kept", words in text, words) for words in passage.words)
    wanted = {plain(math.latex) for passage in made for math in (passage.inline, passage.display)}
    yield from (("written right", latex in wanted, latex) for latex in sorted(displays | inline))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="documents for each typesetter")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the PDFs here, and use any that are")
    parser.add_argument("--failures", action="store_true", help="list them")
    options = parser.parse_args()
    engines = ["Typst", *(LATEX_FONTS if shutil.which("pdflatex") else ())]
    values: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as scratch:
        (folder := options.keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        for engine, seed in ((engine, seed) for engine in engines for seed in range(options.seeds)):
            made, path = passages(seed), folder / f"formulas-{seed}-{engine.split()[-1]}.pdf"
            if not path.exists():
                is_numbered = seed % 2 == 1
                is_typst = engine == "Typst"
                path.write_bytes(
                    with_typst(made, is_numbered)
                    if is_typst
                    else with_latex(made, is_numbered, LATEX_FONTS[engine])
                )
            for name, is_right, about in checks(made, path.read_bytes()):
                for group in (engine, "all"):
                    values[group][name].append(is_right)
                if options.failures and not is_right:
                    print(f"{path.stem}: {name}: {about}")
    print(f"{'':24}" + "".join(f"{name:>17}" for name in FLOORS))
    for group in (*engines, "all"):
        print(f"{group:24}" + "".join(f"{100 * mean(values[group][name] or [0]):17.1f}" for name in FLOORS))
    missed = [name for name, floor in FLOORS.items() if 100 * mean(values["all"][name] or [0]) < floor]
    print(f"under the floor: {', '.join(missed)}" if missed else "all floors hold")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
