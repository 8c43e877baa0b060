"""Joins rendered pages into one output, in the chosen encoding and with the chosen line ends."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pdflayout.render.encoding import Encoder
from pdflayout.run.settings import LINE_ENDS, TEXT_FORMATS, Settings


class Writer:
    """Makes the bytes of one output, and notes what the user should know about them."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._encoder = Encoder(settings.encoding)
        self.found_no_tables = False

    def pieces(self, pages: Iterable[tuple[int, Any]], metadata: Mapping[str, str]) -> Iterator[bytes]:
        """The output, a page or so at a time, from each page's number and body."""
        for text in self._texts(pages, metadata):
            if self._settings.eol:
                text = text.replace("\r\n", "\n").replace("\n", LINE_ENDS[self._settings.eol])
            yield self._encoder.encode(text)

    def warnings(self) -> list[str]:
        return self._encoder.warnings()

    def _texts(self, pages: Iterable[tuple[int, Any]], metadata: Mapping[str, str]) -> Iterator[str]:
        settings, encoder = self._settings, self._encoder
        bodies = (body for _, body in pages)
        if settings.mode == "csv":
            return self._tables(pages)
        if settings.mode == "explain":
            from pdflayout.render.explain import explain_document

            return explain_document(bodies)
        if settings.mode == "json":
            return (encoder.escape(body, _json_escape) for body in bodies)
        if settings.mode in TEXT_FORMATS and settings.page_breaks:
            bodies = (body + "\f" for body in bodies)
        if settings.mode in TEXT_FORMATS and not settings.is_html:
            return map(encoder.approximate_aligned, bodies)
        return self._framed(bodies, metadata)

    def _framed(self, bodies: Iterator[str], metadata: Mapping[str, str]) -> Iterator[str]:
        from pdflayout.render.xhtml import boxes_document, text_document, tsv_document

        mode = self._settings.mode
        if mode == "tsv":
            bodies = tsv_document(bodies)
        if not self._settings.is_html:
            return map(self._encoder.approximate, bodies)
        texts = (boxes_document if mode.startswith("bbox") else text_document)(bodies, metadata)
        return (self._encoder.escape(text, lambda char: f"&#{ord(char)};") for text in texts)

    def _tables(self, pages: Iterable[tuple[int, Any]]) -> Iterator[str]:
        from pdflayout.render.csv import CsvWriter

        writer = CsvWriter()
        for number, page in pages:
            # Before the cells are quoted and guarded, since a lookalike may be a quote or start a formula.
            tables = [
                table._replace(rows=[list(map(self._encoder.approximate, row)) for row in table.rows])
                for table in page.tables
            ]
            yield writer.write(number, page._replace(tables=tables))
        self.found_no_tables = not writer.tables_written


def _json_escape(char: str) -> str:
    import json

    return json.dumps(char)[1:-1]
