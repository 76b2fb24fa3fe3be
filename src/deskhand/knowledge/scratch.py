"""Temporary folders for copies of people's files. One that a killed process left behind is removed by the next."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock

_PREFIX = "deskhand-scratch-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A new folder that only this account can read. A lock beside it shows that its process is alive."""
    with _held(folder := Path(gettempdir(), _PREFIX + uuid.uuid4().hex)):
        folder.mkdir(mode=0o700)
        yield folder


def remove_abandoned() -> None:
    """Remove the folders of processes that have died. Those in use, and those of other accounts, are left."""
    with suppress(OSError):
        for folder in Path(gettempdir()).glob(_PREFIX + "?" * 32):
            with suppress(OSError), _held(folder):
                pass


@contextmanager
def _held(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, and then remove both. A lock that somebody else holds raises an `OSError`."""
    with FileLock(lock := folder.with_suffix(".lock"), blocking=False, mode=0o600, thread_local=False):
        try:
            yield
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        lock.unlink()
