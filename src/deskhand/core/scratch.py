"""Make temporary folders for copies of users' files, and delete those that a crashed process left behind."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from filelock import FileLock

_PREFIX = ".deskhand-scratch-"


@contextmanager
def scratch_folder(within: Path | None = None) -> Iterator[Path]:
    """Yield an empty folder in `within` or the system's temporary folder. It is locked while in use, then deleted."""
    if within:  # The system's folder may be large, so it is swept only at each start and by a server's timer.
        sweep(within)
    with (
        TemporaryDirectory(prefix=_PREFIX, dir=within, ignore_cleanup_errors=True) as outer,
        FileLock(Path(outer, "lock")),
    ):
        (folder := Path(outer, "files")).mkdir()
        yield folder


def sweep(within: Path | None = None) -> None:
    """Delete the scratch folders that no process is using. The system releases a process's locks when it dies."""
    for outer in (within or Path(gettempdir())).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # The folder is in use, is another user's, or has just been deleted.
            # `files` is made only once the lock is held, so a folder that is still being set up is left alone.
            if not outer.is_symlink() and (outer / "files").is_dir():
                with FileLock(outer / "lock", blocking=False):
                    shutil.rmtree(outer / "files")
                shutil.rmtree(outer)
