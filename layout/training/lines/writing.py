"""Made-up text with the statistics of prose: its capitals, its small words and its punctuation."""

import re
from random import Random

_SMALL_WORDS: list[str] = re.findall(
    r"\w+", "the of and to in a for with that is are by on as from or be this at an it"
)
_SYLLABLES = re.findall(r"\w+", "ba con de er fi gra hol im jo ker lan ment nor o pre qui ra sta tion un ly")
_HAN = [chr(code) for code in range(0x4E10, 0x5100)]


class Author:
    """Writes in one script. Chinese has no spaces, so each of its characters is a word here."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self.is_chinese = random.random() < 0.08
        self._capitals = random.choice([0.03, 0.06, 0.12, 0.35])  # the last is as in German
        self._small_words = random.choice([0.4, 0.4, 0.0])  # a language whose small words are not known
        self._title_case = random.random() < 0.5

    def word(self) -> str:
        random = self._random
        if self.is_chinese:
            return random.choice(_HAN)
        return "".join(random.choices(_SYLLABLES, k=random.choice([1, 2, 2, 3, 3, 4])))

    def phrase(self, least: int, most: int) -> list[str]:
        """Words in the middle of a sentence. The last is no small word."""
        count = self._random.randint(least, most) * (2 if self.is_chinese else 1)
        return [*(self._running_word() for _ in range(count - 1)), self.word()]

    def sentence(self, least: int = 5, most: int = 28, end: str = ".") -> list[str]:
        words = self.phrase(least, most)
        words[0] = self.word().capitalize()
        if end == "." and self._random.random() < 0.08:  # Alone on a line, "100." looks like a marker.
            number, year = self._random.randint(1, 200), self.date()[-1][-4:]
            words += self._random.choice([f"{number}", year, f"${number},500", f"(p. {number})"]).split()
        words[-1] += {".": "。", ":": "：", ";": "；"}.get(end, end) if self.is_chinese else end
        return words

    def prose(self, most: int = 6, end: str = ".") -> list[str]:
        count = self._random.randint(1, most)
        return [word for at in range(count) for word in self.sentence(end="." if at + 1 < count else end)]

    def title(self, least: int = 1, most: int = 0) -> list[str]:
        words = [
            word.rstrip(",")
            for word in self.sentence(least, most or self._random.choice([2, 3, 5, 7, 14]), "")
        ]
        if len(words) > 4 and self._random.random() < 0.15:
            words[len(words) // 2] += self._random.choice(":,")
        return [
            word.capitalize() if self._title_case and word not in _SMALL_WORDS else word for word in words
        ]

    def name(self) -> list[str]:
        initial = [f"{self._random.choice('ABCDEJKMRS')}."] * (self._random.random() < 0.5)
        return [self.word().capitalize(), *initial, self.word().capitalize()]

    def date(self) -> list[str]:
        day, year = self._random.randint(1, 28), str(self._random.randint(1980, 2030))
        return self._random.choice([["March", f"{day},", year], ["June", year], [f"{day}.05.{year}"]])

    def figure(self) -> str:
        return f"{self._random.random() * 10 ** self._random.randint(1, 4):,.{self._random.randint(0, 2)}f}"

    def _running_word(self) -> str:
        random = self._random
        if self.is_chinese:
            latin = random.choice(_SYLLABLES).upper() * (random.random() < 0.02)  # such as a product's name
            return latin or self.word() + "，" * (random.random() < 0.06)
        if random.random() < self._small_words:
            return random.choice(_SMALL_WORDS)
        word = self.word().capitalize() if random.random() < self._capitals else self.word()
        rare: list[str] = [
            self.figure(),
            f"({word})",
            word.upper(),
            f"({random.randint(1, 9)})",
            f"[{random.randint(1, 40)}]",
            "–",
            "Dr.",
        ]
        printed: str = random.choice(rare) if random.random() < 0.06 else word
        return printed + "," * (random.random() < 0.07)
