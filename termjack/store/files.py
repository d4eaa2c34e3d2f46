"""Files and folders that outlast a power cut, and that only their owner may read.

That holds even when root makes them for a guest.
"""

import errno
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def private(path: str, flags: int) -> int:
    """An opener for owner-only files. Root gives a file that it creates to the folder's owner."""
    if not flags & os.O_CREAT or os.geteuid() != 0:
        return os.open(path, flags, 0o600)
    try:
        descriptor = os.open(path, flags | os.O_EXCL, 0o600)
    except FileExistsError:
        return os.open(path, flags, 0o600)
    folder = os.stat(os.path.dirname(path))
    if folder.st_uid != 0:  # by descriptor, since a guest could swap the name for a link
        os.fchown(descriptor, folder.st_uid, folder.st_gid)
    return descriptor


def sync(descriptor: int) -> None:
    """Wait until a file's content, or a folder's names, are on the disk."""
    os.fsync(descriptor)
    if hasattr(fcntl, "F_FULLFSYNC"):  # on macOS, fsync stops at the drive's own cache
        with _where_supported():
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Without this, a power cut can undo a new name or a rename in it."""
    with suppress(PermissionError), _where_supported():  # a folder may be closed to reading
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _where_supported() -> Iterator[None]:
    """Some network file systems lack a kind of sync, which must not stop them from saving."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY):
            raise


def make_folder(folder: Path, temporary: bool = False) -> None:
    if folder.is_dir():
        return
    make_folder(folder.parent)
    folder.mkdir(0o700, exist_ok=True)
    give_to_folders_owner(folder)
    if not temporary:
        sync_folder(folder.parent)


def give_to_folders_owner(path: Path) -> None:
    folder = path.parent.stat()
    if os.geteuid() == 0 and folder.st_uid != 0:
        os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)


@contextmanager
def needing(feature: str, *also: int) -> Iterator[None]:
    """Name the real cause where the file system lacks a feature. `also` are its other errors."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, *also):
            raise
        cure = "set TERMJACK_HOME to a folder on a local Unix disk"
        raise OSError(0, f"this file system has no {feature}; {cure}") from None


def behind_link(path: Path) -> Path:
    """The file to replace, so that a link stays a link."""
    if not path.is_symlink():
        return path
    real, owner = Path(os.path.realpath(path)), path.lstat().st_uid
    if not real.parent.is_dir():
        raise OSError(errno.ENOENT, f"{path.name} links into a folder that is missing", str(path))
    if os.geteuid() == 0 and owner not in (0, real.parent.stat().st_uid):
        # Or a guest could have root write anywhere.
        raise OSError(errno.EPERM, f"{path.name} links into another owner's folder", str(path))
    return real
