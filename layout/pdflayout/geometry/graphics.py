"""What is drawn on a sheet besides text."""

from typing import NamedTuple

from pdflayout.base.content import Floats
from pdflayout.geometry.rules import Rules


class Graphics(NamedTuple):
    rules: Rules
    separators: Floats  # the level rules, and the edges of shaded bands
    fills: Floats
    drawings: Floats
    images: Floats
    em: float  # the size of the body text
