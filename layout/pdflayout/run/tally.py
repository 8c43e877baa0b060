"""What the pages of a conversion turn out to be, and what the user should be told of them."""

from collections.abc import Callable, Iterator
from typing import Any

from pdflayout.records import Status
from pdflayout.run.open_file import WrittenPage
from pdflayout.run.splitting import WrittenPages

Progress = Callable[[int, int], object]


class Tally:
    def __init__(self) -> None:
        self.statuses: dict[int, Status] = {}
        self.recognised: list[int] = []
        self.unknown_characters: dict[int, int] = {}
        self._remarks: dict[str, list[int]] = {}
        self._failed: set[int] = set()
        self.has_characters = False
        self.has_readable_text = False

    def count(self, written: WrittenPages, progress: Progress | None) -> Iterator[Any]:
        """The body of each page, which is counted as it passes."""
        for page in written.pages:
            self._note(page)
            self.has_characters |= page.has_characters
            self.has_readable_text |= page.has_characters and page.status in ("ok", "damaged", "unsupported")
            yield page.body
            if progress:
                progress(len(self.statuses), written.page_count)

    def _note(self, page: WrittenPage) -> None:
        self.statuses[page.number] = page.status
        if page.recognised:
            self.recognised.append(page.number)
        if page.unknown_characters:
            self.unknown_characters[page.number] = page.unknown_characters
        if page.has_failed:
            self._failed.add(page.number)
        for remark in page.remarks:
            self._remarks.setdefault(remark, []).append(page.number)

    def is_blank(self) -> bool:
        return all(status == "blank" for status in self.statuses.values())

    def unreadable(self) -> dict[int, str]:
        ends = {page: "failed" if page in self._failed else status for page, status in self.statuses.items()}
        return {page: end for page, end in ends.items() if end not in ("ok", "blank")}

    def warnings(self) -> list[str]:
        from pdflayout.verdicts import describe, name_pages

        # Blank pages among readable ones are nothing to speak of.
        is_sound = self.has_readable_text and not self.unreadable()
        warnings = [] if is_sound else describe(self.statuses)
        graphics = [page for page, status in self.statuses.items() if status == "ok"]
        if graphics and not self.has_readable_text:
            warnings.append(
                f"{name_pages(graphics)}: only graphics, with no text; if they show some, use ocr_all=True"
            )
        if self.recognised:
            warnings.append(f"{name_pages(self.recognised)}: recognised by OCR")
        warnings += [f"{name_pages(pages)}: {remark}" for remark, pages in self._remarks.items()]
        # An unmapped page has been spoken of.
        if unknown := {
            page: count
            for page, count in self.unknown_characters.items()
            if self.statuses[page] != "unmapped"
        }:
            total = sum(unknown.values())
            what = (
                "1 character has no known meaning, and is"
                if total == 1
                else f"{total:,} characters have no known meaning, and are"
            )
            warnings.append(f"{name_pages(unknown)}: {what} written as U+FFFD")
        return warnings
