"""The name under which pickles and programs of the first release find `run.result`."""

from pdflayout.run.result import Result

__all__ = ["Result"]
