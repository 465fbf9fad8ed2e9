"""Keep many small matrix products on one thread. On a busy machine, waking others costs several times the work."""

import os
from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController

THREADS = min(4, os.cpu_count() or 1)
_controller = cache(ThreadpoolController)


def one_blas_thread() -> AbstractContextManager[object]:
    limit: AbstractContextManager[object] = _controller().limit(limits=1, user_api="blas")
    return limit
