"""Where the everyday tests keep their homes. On a disk, replacing a save takes ten times as long.

To keep the files of a test that fails, give pytest a --basetemp.
"""

import os
import shutil
from tempfile import TemporaryDirectory

_MEMORY = "/dev/shm"
_ROOM = 2**29  # bytes; a container's is often far smaller


def folder_in_memory():
    """None where the system has no such place that will do. Some tests run what they write."""
    if not os.access(_MEMORY, os.W_OK) or os.statvfs(_MEMORY).f_flag & os.ST_NOEXEC:
        return None
    if shutil.disk_usage(_MEMORY).free < _ROOM:
        return None
    return TemporaryDirectory(prefix="termjack-", dir=_MEMORY, ignore_cleanup_errors=True)
