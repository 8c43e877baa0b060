"""From the bytes of a PDF to each page's glyphs and rules. The only code that imports pdfminer."""

from pdflayout.decode.file import PdfFile

__all__ = ["PdfFile"]
