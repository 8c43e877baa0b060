"""A Dask cluster as the executor of a batch."""

import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from pdflayout_cli.parser import UsageError

# Long enough for a scheduler that is starting, short enough to tell a typing slip from a hang.
CONNECT_SECONDS = 10


@contextmanager
def dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster's executor, and how many tasks it can run at once."""
    try:
        from distributed import Client
    except ImportError:
        raise UsageError(
            "--scheduler needs Dask: in a clone of pdflayout, run pip install '.[dask]'"
        ) from None
    logging.disable()  # Dask logs and warns at length; what matters comes back as a result
    warnings.simplefilter("ignore")
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:
        raise UsageError(f"no Dask scheduler answers at {address} ({error})") from None
    with client:
        # A task writes a file, so Dask must not take two equal ones for one.
        yield client.get_executor(pure=False), sum(client.nthreads().values())  # type: ignore[no-untyped-call]
