"""Check that PostgreSQL has a recent enough pgvector, and turn it on. The searches are in `store/vectors.py`."""

from deskhand.core.errors import ConfigError
from deskhand.store import vectors
from deskhand.store.database import Connection

_FIX = "Install pgvector 0.8 or later and run `CREATE EXTENSION vector` as a superuser, or set EMBEDDING_MODEL=none."


def install(connection: Connection) -> None:
    # Azure refuses CREATE EXTENSION to most roles, even when it would do nothing, so it is sent only if needed.
    if not vectors.extension_version(connection, installed=True) and (refusal := vectors.create_extension(connection)):
        raise ConfigError(f"PostgreSQL cannot search vectors: {refusal}. {_FIX}")
    check(connection)


def check(connection: Connection) -> str:
    """Raise if `install` is sure to fail, and return a warning if it may. This changes nothing."""
    installed = vectors.extension_version(connection, installed=True)
    if not (version := installed or vectors.extension_version(connection, installed=False)):
        raise ConfigError(f"PostgreSQL cannot search vectors, since it lacks pgvector. {_FIX}")
    if [int(part) for part in version.split(".")[:2]] < [0, 8]:
        raise ConfigError(f"pgvector is at {version}. Install 0.8 or later, and run `ALTER EXTENSION vector UPDATE`.")
    if installed or vectors.is_superuser(connection):
        return ""
    return (
        "pgvector is not turned on in this database, and this user may lack the right. Run `CREATE EXTENSION vector`."
    )
