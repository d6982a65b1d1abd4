"""A place at the top of a city's list has to be earned by praise. A good level and few complaints are not enough."""

import numpy as np

from ingest.columnar import Whole
from ingest.scoring.evidence import Array
from recommender.domain.scores import THIN_MENTIONS

# Chosen on the ratings and the share of top tens with evidence, in docs/quality.md.
UNEARNED_STANDING = 0.8
UNPRAISED_CREDIT = 0.1


def unearned_top(scores: Array) -> Array:
    """For each aspect, the best score that a hotel in this city gets for nothing."""
    return np.asarray(np.quantile(scores, UNEARNED_STANDING, axis=0))


def earned(scores: Array, top: Array, praise: Whole) -> Array:
    """Of what is above `top`, a hotel keeps a tenth with no praise, and all of it from five."""
    credit = UNPRAISED_CREDIT + (1 - UNPRAISED_CREDIT) * (praise / THIN_MENTIONS).clip(max=1) ** 2
    return np.asarray(scores - (1 - credit) * (scores - top).clip(0))
