"""From a page's content to its glyphs and rules: fonts, the interpreter, placement, paths, annotations."""

from pdflayout.decode.decoder import Decoder

__all__ = ["Decoder"]
