"""Put the vowel signs that are printed to the left of their consonant after it, where they are typed."""

from pdflayout.text.patterns import pattern

# Devanagari, Bengali, Gurmukhi, Gujarati, Oriya, Tamil and Malayalam lay their blocks out alike.
_BLOCKS = (0x900, 0x980, 0xA00, 0xA80, 0xB00, 0xB80, 0xD00)
_LEADING_SIGNS = "\u093f\u09bf\u09c7\u09c8\u0a3f\u0abf\u0b47\u0bc6\u0bc7\u0bc8\u0d46\u0d47\u0d48"
_CONSONANTS = "".join(f"{chr(b + 0x15)}-{chr(b + 0x39)}{chr(b + 0x58)}-{chr(b + 0x5F)}" for b in _BLOCKS)
_NUKTAS = "".join(chr(block + 0x3C) for block in _BLOCKS)
# Tamil shows its virama, and so has no clusters for a sign to stand before.
_VIRAMAS = "".join(chr(block + 0x4D) for block in _BLOCKS if block != 0xB80)
_CONSONANT = f"[{_CONSONANTS}][{_NUKTAS}]?"
_MISPLACED = pattern(f"(?<![{_CONSONANTS}{_NUKTAS}])[{_LEADING_SIGNS}][{_CONSONANTS}]")
_BEFORE_CLUSTER = pattern(f"([{_LEADING_SIGNS}])((?:{_CONSONANT}[{_VIRAMAS}])*{_CONSONANT})")


def in_typed_order(text: str) -> str:
    """Reorder the text if a vowel sign follows no consonant, which shows that it is in printed order."""
    return _BEFORE_CLUSTER.sub(r"\2\1", text) if _MISPLACED.search(text) else text
