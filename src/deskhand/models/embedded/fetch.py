"""Download a model from the Hugging Face hub into the cache folder. A file appears there only when it is complete."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

import httpx2
from filelock import FileLock, Timeout
from huggingface_hub import HfApi, RepoFile, constants, try_to_load_from_cache
from huggingface_hub import errors as hub_errors
from tqdm import tqdm  # type: ignore[import-untyped]

from deskhand.core.errors import ConfigError, ServiceError
from deskhand.core.text import redact
from deskhand.models.embedded import to_gguf
from deskhand.models.embedded.source import EMBEDDING_MODEL, FORMS, ModelFile

_CONVERTED_FROM = [
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "chat_template.jinja",
    "model*.safetensors",
]


def fetch(source: ModelFile) -> None:
    try:
        with _workspace(source) as folder:
            if source.path.is_file():  # Another process made it while we waited.
                return
            _make(source, _Repository(source, folder), result := folder / "result")
            with result.open("rb+") as written:
                os.fsync(written.fileno())
            result.replace(source.path)
    except OSError as error:
        raise ConfigError(f"Cannot store {source.name} in {source.path.parent}: {error}") from error


def _make(source: ModelFile, repository: "_Repository", target: Path) -> None:
    if source.file:
        repository.place(source.file, target)
    elif source.name == EMBEDDING_MODEL:
        from deskhand.models.embedded import to_onnx

        to_onnx.convert(repository.get, target)
    else:
        to_gguf.convert(source.name, repository.names, repository.get, target)


@contextmanager
def _workspace(source: ModelFile) -> Iterator[Path]:
    """Take the model's lock, and provide an empty working folder.

    Anything that a killed process left there is removed.
    """
    folder = source.path.with_suffix(".partial")
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(source.path.with_suffix(".lock"))
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another process that is fetching {source.name}.", file=sys.stderr)
        held = lock.acquire()
    with held:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


class _Repository:
    """The files of a hub repository that a model needs. The user's Hugging Face cache is read, but never written."""

    def __init__(self, source: ModelFile, folder: Path) -> None:
        self._source, self._folder, self._hub = source, folder, HfApi()
        with _hub_errors(source):
            self._revision = self._hub.model_info(source.repo, timeout=constants.HF_HUB_ETAG_TIMEOUT).sha
            tree = list(self._hub.list_repo_tree(source.repo, revision=self._revision, recursive=True))
        patterns = [source.file] if source.file else _CONVERTED_FROM
        self._sizes = {
            entry.path: entry.size
            for entry in tree
            if isinstance(entry, RepoFile) and any(fnmatch(entry.path, pattern) for pattern in patterns)
        }
        self.names = sorted(self._sizes)
        if not any(name.endswith((".gguf", ".safetensors")) for name in self.names):
            raise ConfigError(f"{source.repo} has no {source.file or 'safetensors'}. {FORMS}")
        self._announce()

    def _announce(self) -> None:
        source, total = self._source, sum(self._sizes.values())
        missing = sum(size for name, size in self._sizes.items() if not self._cached(name))
        # Conversion to 8 bits halves the size, and conversion to 4 bits leaves under a third.
        converted = total // (2 if source.name == EMBEDDING_MODEL else 3)
        needed, free = total if source.file else missing + converted, shutil.disk_usage(self._folder).free
        if needed > free:
            raise ConfigError(
                f"{source.name} needs {_size(needed)} of free disk space in {source.path.parent}, "
                f"which has {_size(free)}. Free some, or use a hosted model."
            )
        if missing:
            print(f"Downloading {source.name} ({_size(missing)}), once, to {source.path.parent}.", file=sys.stderr)

    def _cached(self, name: str) -> Path | None:
        found = try_to_load_from_cache(self._source.repo, name, revision=self._revision)
        return Path(found) if isinstance(found, str) else None

    def get(self, name: str) -> Path:
        if cached := self._cached(name):
            return cached
        with _hub_errors(self._source):
            return Path(
                self._hub.hf_hub_download(self._source.repo, name, revision=self._revision, local_dir=self._folder)
            )

    def place(self, name: str, target: Path) -> None:
        if cached := self._cached(name):
            shutil.copyfile(cached, target)
        else:
            self.get(name).replace(target)


@contextmanager
def _hub_errors(source: ModelFile) -> Iterator[None]:
    try:
        yield
    except hub_errors.GatedRepoError as error:
        raise ConfigError(f"{source.repo} is gated. Accept its terms on the hub, and set HF_TOKEN.") from error
    except (hub_errors.RepositoryNotFoundError, hub_errors.HFValidationError) as error:
        raise ConfigError(
            f"There is no file {source.name}, and the hub has no public repository {source.repo}. {FORMS}"
        ) from error
    # The hub's native downloader raises the last two.
    except (httpx2.HTTPError, hub_errors.LocalEntryNotFoundError, ConnectionError, RuntimeError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise ServiceError(
            redact(
                f"Cannot download {source.name} from {constants.ENDPOINT} ({reason}). Check the connection, "
                f"set HF_ENDPOINT to a mirror, or copy the file from another machine to {source.path}."
            )
        ) from error


def _size(count: int) -> str:
    return str(tqdm.format_sizeof(count, "B"))
