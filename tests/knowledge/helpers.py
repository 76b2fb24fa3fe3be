import re
from contextlib import asynccontextmanager

import numpy as np

from deskhand.core.errors import ServiceError
from deskhand.core.user import OPERATOR
from deskhand.knowledge.library import Library


class Concepts:
    """An embedder that knows a few things by several names."""

    THINGS = (("dog", "chó", "狗"), ("cat", "mèo", "猫"), ("car", "xe", "车"))

    def __init__(self, name="concepts", spare=1):
        self.name, self.spare, self.seen, self.down = name, spare, [], False

    async def embed(self, texts, *, query=False):
        if self.down:
            raise ServiceError("The embedder is down.")
        if not query:
            self.seen += texts
        words = [re.findall(r"\w+", text.lower()) for text in texts]
        rows = [[sum(map(some.count, names)) for names in self.THINGS] + [0.1] * self.spare for some in words]
        return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)


@asynccontextmanager
async def opened(database, embedder=None):
    library = Library(database, embedder)
    try:
        yield library
    finally:
        await library.close()


async def add(library, name, text, collection="main", groups=None):
    document = await library.uploads.read_now(await library.uploads.accept(name, text.encode(), collection, groups))
    await library.embed()
    return document


async def found(library, query, user=OPERATOR, collections=("main",), limit=5):
    return [passage.source for passage in await library.search(query, user=user, collections=collections, limit=limit)]
