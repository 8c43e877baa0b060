"""Which build of the package is running."""

from pdflayout.text import widths  # the lightest of the modules that a build may compile


def is_compiled() -> bool:
    """Whether the busiest modules were compiled when pdflayout was installed. The output is the same."""
    return not widths.__file__.endswith((".py", ".pyc"))
