"""Sketches of vectors, at one bit a dimension, to find the nearest among more than can be compared in full.

A sketch keeps the signs of a vector's difference from the mean. Sketches pick a shortlist, which the whole vectors then
rank.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

SHARE, LEAST = 0.02, 300
"""The share of the vectors that get an estimate, and the least number.

They have the most signs in common with the query.
"""
BATCH = 2048

_SIGNS_OF_BYTE = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1).astype(np.float32) * 2 - 1


class Sketches(NamedTuple):
    mean: NDArray[np.float32]
    signs: NDArray[np.uint64]
    """The packed sign bits, with a column for each vector."""
    scales: NDArray[np.float32]
    offsets: NDArray[np.float32]
    """`scales` and `offsets` turn a sum over a vector's signs into an estimate of its cosine."""

    @classmethod
    def of(cls, vectors: NDArray[np.float32]) -> Self:
        mean, signs, scales, offsets = vectors.mean(axis=0), [], [], []
        for start in range(0, len(vectors), BATCH):
            rest = vectors[start : start + BATCH] - mean
            signs.append(_signs(rest))
            scales.append(np.vecdot(rest, rest) / np.abs(rest).sum(axis=1).clip(min=1e-9))
            offsets.append(np.vecdot(rest, mean))
        return cls(mean, np.concatenate(signs).T.copy(), np.concatenate(scales), np.concatenate(offsets))

    def near(
        self, vector: NDArray[np.float32], among: NDArray[np.intp] | None
    ) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """Return the likeliest rows `among` these, or among all, and estimates of their cosines."""
        rest = vector - self.mean
        differences = np.zeros(len(self.scales if among is None else among), np.uint16)
        for theirs, ours in zip(self.signs, _signs(rest[None])[0], strict=True):
            differences += np.bitwise_count((theirs if among is None else theirs[among]) ^ ours)
        count = min(max(LEAST, int(SHARE * len(differences))), len(differences))
        rows = np.argpartition(differences.astype(np.int32), count - 1)[:count]
        rows = rows if among is None else among[rows]
        by_byte = np.pad(rest, (0, -len(rest) % 64)).reshape(-1, 8) @ _SIGNS_OF_BYTE.T
        packed = np.ascontiguousarray(self.signs.take(rows, axis=1).T).view(np.uint8)
        sums = by_byte.take(packed + 256 * np.arange(len(by_byte))).sum(axis=1)
        return rows, np.vecdot(vector, self.mean) + self.offsets[rows] + self.scales[rows] * sums


def _signs(vectors: NDArray[np.float32]) -> NDArray[np.uint64]:
    packed = np.packbits(vectors > 0, axis=1)
    return np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64)
