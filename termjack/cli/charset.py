"""What the locale says of the player's characters."""

import locale
import os
import sys


def locale_is_utf8() -> bool | None:
    """None where there is no locale to go by, as over SSH."""
    in_use = locale.setlocale(locale.LC_CTYPE)
    if in_use not in ("C", "POSIX") and not _python_replaced_c():
        return locale.getencoding() == "UTF-8"
    # Only the name is left: an SSH client may send a locale that the host does not have.
    name = os.environ.get("LC_ALL") or os.environ.get("LANG")
    return "utf" in name.lower() if name else None


def _python_replaced_c() -> bool:
    """Python starts by turning the C locale into LC_CTYPE=C.UTF-8 (PEP 538)."""
    if os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") not in ("C.UTF-8", "C.utf8", "UTF-8"):
        return False
    if sys.version_info < (3, 15):  # until then, only the C locale turns UTF-8 mode on
        return bool(sys.flags.utf8_mode)
    import ctypes

    ctypes.pythonapi.PyConfig_Get.restype = ctypes.py_object
    return bool(ctypes.pythonapi.PyConfig_Get(b"coerce_c_locale"))
