"""Whether a fault of our own is to be raised, as a developer wants, or survived, as a user does."""

import os
import sys

from pdflayout.errors import Error


def must_raise(error: Exception) -> bool:
    is_debugged = sys.flags.dev_mode or bool(os.environ.get("PDFLAYOUT_RAISE"))
    return is_debugged or isinstance(error, Error | MemoryError)
