"""Which build of the package is running."""


def is_compiled() -> bool:
    """Always False, since pdflayout is pure Python. It is kept for programs that ask."""
    return False
