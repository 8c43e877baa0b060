"""The structure of a formula, which every writer of formulas walks."""

from dataclasses import dataclass
from typing import NamedTuple

from pdflayout.base.content import Box, Style


class Sign(NamedTuple):
    """A letter, a word, a figure or any other character."""

    text: str
    style: Style = "upright"
    is_tall: bool = False  # a bracket that is taller than its line


class Space(NamedTuple):
    is_wide: bool  # a quad, as between an equation and its condition


class Scripted(NamedTuple):
    base: "Node"
    lower: "Nodes"
    upper: "Nodes"
    is_stacked: bool = False  # they are limits, under and over the base


class Fraction(NamedTuple):
    numerator: "Nodes"
    denominator: "Nodes"


class Root(NamedTuple):
    body: "Nodes"
    degree: "Nodes"


class Accented(NamedTuple):
    body: "Nodes"
    mark: str  # a combining character, or a level brace


class Fenced(NamedTuple):
    """What stands between tall brackets. The brace of a list of cases has no partner."""

    left: str
    body: "Nodes"
    right: str


class Matrix(NamedTuple):
    """Rows of cells: a matrix, cases, the lines of a limit, or equations that are aligned at a sign."""

    rows: "tuple[tuple[Nodes, ...], ...]"
    is_aligned: bool = False


Node = Sign | Space | Scripted | Fraction | Root | Accented | Fenced | Matrix
Nodes = tuple[Node, ...]


class Segment(NamedTuple):
    """The part of a formula that stands on one printed line, in its linear form."""

    text: str
    x0: float
    x1: float
    baseline: float


@dataclass(frozen=True, slots=True, eq=False)
class ParsedFormula:
    nodes: Nodes
    segments: tuple[Segment, ...]
    box: Box
    is_display: bool = False
    number: str | None = None  # as printed, with its brackets
    is_sure: bool = True  # if not, the nodes are only its lines as they are printed

    @property
    def text(self) -> str:
        return " ".join(segment.text for segment in self.segments)


def core_of(node: Node) -> Node:
    """The node without its scripts."""
    while isinstance(node, Scripted):
        node = node.base
    return node


def has_rows(node: Node) -> bool:
    """Whether it is a fraction or a matrix, or brackets or a root around one."""
    core = core_of(node)
    if isinstance(core, Fenced | Root):
        return any(map(has_rows, core.body))
    return isinstance(core, Fraction | Matrix)


def text_of_sign(node: Node) -> str:
    """The text of a sign, with or without scripts. Any other node has none."""
    core = core_of(node)
    return core.text if isinstance(core, Sign) else ""
