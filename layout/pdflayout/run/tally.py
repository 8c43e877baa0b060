"""What the pages of a conversion turn out to be, and what the user should be told of them."""

from collections.abc import Callable, Iterator
from typing import Any

from pdflayout.records import Status
from pdflayout.run.splitting import WrittenPages

Progress = Callable[[int, int], object]


class Tally:
    def __init__(self) -> None:
        self.statuses: dict[int, Status] = {}
        self.recognised: list[int] = []
        self.has_characters = False
        self.has_readable_text = False

    def count(self, written: WrittenPages, progress: Progress | None) -> Iterator[Any]:
        """The body of each page, which is counted as it passes."""
        for page in written.pages:
            self.statuses[page.number] = page.status
            if page.recognised:
                self.recognised.append(page.number)
            self.has_characters |= page.has_characters
            self.has_readable_text |= page.has_characters and page.status in ("ok", "damaged")
            yield page.body
            if progress:
                progress(len(self.statuses), written.page_count)

    def is_blank(self) -> bool:
        return all(status == "blank" for status in self.statuses.values())

    def unreadable(self) -> dict[int, str]:
        return {page: status for page, status in self.statuses.items() if status not in ("ok", "blank")}

    def warnings(self) -> list[str]:
        from pdflayout.verdicts import describe, name_pages

        # Blank pages among readable ones are nothing to speak of.
        is_sound = self.has_readable_text and not self.unreadable()
        warnings = [] if is_sound else describe(self.statuses)
        graphics = [page for page, status in self.statuses.items() if status == "ok"]
        if graphics and not self.has_readable_text:
            warnings.append(f"{name_pages(graphics)}: only graphics, with no text")
        if self.recognised:
            warnings.append(f"{name_pages(self.recognised)}: recognised by OCR")
        return warnings
