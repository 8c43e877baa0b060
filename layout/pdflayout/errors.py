"""The errors that the library raises. Each message names the cause and, where there is one, the remedy."""


class Error(Exception):
    """The base of every error that pdflayout raises."""


class InputError(Error):
    """The input could not be opened: it is missing, not a PDF, or beyond repair."""


class PasswordError(InputError):
    """The file is encrypted, and the password is missing or wrong."""


class LimitError(InputError):
    """The file exceeds one of the limits that bound time and memory."""


class OutputError(Error):
    """The output could not be written."""


class NoTextError(Error):
    """The pages hold no text, and are not blank."""


class OptionError(Error, ValueError):
    """An option has a value that cannot be used, or does not apply to the chosen output."""


class OcrError(Error):
    """OCR was asked for, and what it needs is not installed or did not work."""
