"""Make the list of English words from Debian's package scowl: python -m pdflayout.text.english.build

SCOWL is by Kevin Atkinson and others. Its licence, which allows any use, is in COPYRIGHT beside this file.
"""

import zlib
from collections import Counter
from pathlib import Path

from pdflayout.text.english import PREFIX, RARE, SUFFIX, WORDS

SCOWL = Path("/usr/share/dict/scowl")
COMMON, LARGEST = 50, 70  # SCOWL's sizes: those of a small dictionary and of a large one
MANY_STARTS, MANY_ENDS = 70, 200  # words that an affix forms with other words


def read_words(size: int) -> set[str]:
    files = (path for kind in ("english", "american", "british") for path in SCOWL.glob(f"{kind}-words.*"))
    words = (
        word for path in files if int(path.suffix[1:]) <= size for word in path.read_text("utf-8").split()
    )
    return {word for word in words if word.isascii() and word.isalpha() and word.islower()}


def main() -> None:
    common, words = read_words(COMMON), read_words(LARGEST)
    halves = [(word[:at], word[at:]) for word in words for at in range(3, len(word) - 2)]
    starts = Counter(head for head, tail in halves if len(tail) > 3 and tail in common)
    ends = Counter(tail for head, tail in halves if len(head) > 3 and head in common)
    lines = (
        word
        + RARE * (word not in common)
        + PREFIX * (starts[word] > MANY_STARTS)
        + SUFFIX * (ends[word] > MANY_ENDS)
        for word in sorted(words)
    )
    WORDS.write_bytes(zlib.compress("".join(line + "\n" for line in lines).encode("ascii"), 9))


if __name__ == "__main__":
    main()
