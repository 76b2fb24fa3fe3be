"""One ranking from the keywords' and the vectors'."""

import numpy as np
from numpy.typing import NDArray


def fuse(keywords: NDArray[np.float64], cosines: NDArray[np.float64], sample: NDArray[np.intp]) -> NDArray[np.float64]:
    words = (keywords - keywords.mean()) / (keywords.std() or 1)
    meaning = (cosines - cosines[sample].mean()) / (cosines[sample].std() or 1)
    both = np.where(np.isnan(meaning), words, (words + meaning) / 2)
    return np.where(np.isnan(meaning) & (keywords == 0), 0, 1 / (1 + np.exp(-both / 3)))
