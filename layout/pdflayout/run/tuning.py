"""Settings for a process that does little but convert PDFs."""

import gc
import os

# A page makes tens of thousands of tuples and next to no cycles; the default of 700 only wastes time.
_ALLOCATIONS_PER_COLLECTION = 100_000


def tune_process() -> None:
    """Set this process up for converting PDFs, as the command and its workers do.

    It collects garbage less often, and keeps numpy, if that is not yet imported, from starting a thread for
    each core. Both hold for the whole process, so the library never does this to yours.
    """
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
