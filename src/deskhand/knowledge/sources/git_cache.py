"""The local copy of a repository. It holds one commit and nothing older, and is made anew if it is damaged."""

import shutil
import stat
from contextlib import closing
from pathlib import Path
from typing import Any

from dulwich.objects import S_ISGITLINK, Commit, Tag, Tree
from dulwich.pack import full_unpacked_object
from dulwich.repo import Repo

_SYNCED: Any = b"refs/heads/synced"


def open_cache(folder: Path) -> Repo:
    """Open the cache, or create it if it is missing or damaged. Nobody else may be using the folder."""
    if not _is_sound(folder):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True, mode=0o700)
        return Repo.init_bare(str(folder))
    return Repo(str(folder))


def keep_only(cache: Repo, head: Any) -> None:
    """Remember this commit or tag, and erase every object that is not a part of it, such as a deleted file."""
    store, needed = cache.object_store, _objects_of(cache, head)
    cache.refs[_SYNCED] = head
    cache.update_shallow(None, cache.get_shallow() - needed)
    if set(store) == needed:
        return
    kept = store.add_pack_data(len(needed), (full_unpacked_object(store[id]) for id in sorted(needed)))
    assert kept
    name = Path(kept.data.filename).stem
    store.close()
    for file in list(Path(cache.path, "objects").rglob("*")):
        if file.is_file() and file.stem != name:
            file.chmod(0o600)  # Packs are read-only, and Windows does not delete such a file.
            file.unlink()


def _is_sound(folder: Path) -> bool:
    """Return whether the cache is intact. A killed process or a full disk may have left a lock or a partial file."""
    try:
        if any(file.suffix == ".lock" or file.name.startswith("tmp") for file in folder.rglob("*")):
            return False
        with closing(Repo(str(folder))) as cache:
            for pack in cache.object_store.packs:
                pack.index.check()
                pack.data.check()
            cache.get_shallow()
            return _objects_of(cache, cache.refs[_SYNCED]) == set(cache.object_store)
    except Exception:  # Dulwich raises errors of many types for a damaged file.
        return False


def _objects_of(cache: Repo, head: Any) -> set[Any]:
    """Return the ids of a commit or tag, and of its folders and files. The commit's parents are left out."""
    found, unopened = set(), [head]
    while unopened:
        found.add(id := unopened.pop())
        match cache[id]:
            case Tag() as tag:
                unopened.append(tag.object[1])
            case Commit() as commit:
                unopened.append(commit.tree)
            case Tree() as tree:
                entries = [entry for entry in tree.iteritems() if not S_ISGITLINK(entry.mode)]
                unopened += [entry.sha for entry in entries if stat.S_ISDIR(entry.mode) and entry.sha not in found]
                found.update(entry.sha for entry in entries)
    return found
