"""The real server, on a disk that fails when told to: `python faulty_server.py ORDERS ARGUMENTS...`.

The file ORDERS holds nothing, `full`, `read-only`, or `kill NAME`: die just before NAME would be replaced.
"""

import errno
import os
import resource
import signal
import sys
from pathlib import Path

from makeready_server.cli import main

orders = Path(sys.argv.pop(1))
workspace = sys.argv[sys.argv.index("--workspace") + 1]
FULL_AFTER_BYTES = 100
UNLIMITED = resource.getrlimit(resource.RLIMIT_FSIZE)


def on_event(event, arguments):
    is_write = event in ("os.mkdir", "os.rename", "os.remove") or (
        event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    )
    if not is_write or not str(arguments[0]).startswith(workspace):
        return
    order = orders.read_text()
    # The kernel itself cuts the write short. Permissions, though, do not hold for root.
    resource.setrlimit(resource.RLIMIT_FSIZE, (FULL_AFTER_BYTES, UNLIMITED[1]) if order == "full" else UNLIMITED)
    if order == "read-only":
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))
    if event == "os.rename" and order == f"kill {Path(arguments[1]).name}":
        os.kill(os.getpid(), signal.SIGKILL)


sys.addaudithook(on_event)
main()
