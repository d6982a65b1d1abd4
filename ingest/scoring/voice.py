"""What guests' mentions of an aspect come to, out of 10, taken as a vote."""

from dataclasses import dataclass

import numpy as np

from ingest.scoring.evidence import Array
from ingest.scoring.rates import Rates

# Chosen on the ratings and the backtest in docs/quality.md.
PRAISE_VOTE, COMPLAINT_VOTE = 10, 1.0
COMPLAINT_COUNTS = 3.0
SILENT_VOTES = 0.8  # as a multiple of the aspect's usual mentions per review


@dataclass(frozen=True)
class Votes:
    """Per review."""

    praise: Array
    complaints: Array
    silent: Array

    @property
    def total(self) -> Array:
        return self.praise + self.complaints + self.silent


def votes(rates: Rates, usual: Rates) -> Votes:
    """A complaint counts three times, and guests who say nothing cast faint votes too."""
    return Votes(
        praise=rates.praise,
        complaints=COMPLAINT_COUNTS * rates.complaints,
        silent=SILENT_VOTES * (usual.praise + usual.complaints),
    )


def voice(cast: Votes, level: Array | float) -> Array:
    """The mean vote, where praise votes 10, a complaint votes 1 and silence votes for the hotel's level."""
    return (PRAISE_VOTE * cast.praise + COMPLAINT_VOTE * cast.complaints + level * cast.silent) / cast.total


def voice_error(cast: Votes, level: Array, praise_variance: Array, complaint_variance: Array) -> Array:
    """Its standard error, from the two rates' variances and how hard each pulls on it."""
    mean = voice(cast, level)
    from_praise = (PRAISE_VOTE - mean) * praise_variance**0.5
    from_complaints = COMPLAINT_COUNTS * (mean - COMPLAINT_VOTE) * complaint_variance**0.5
    return np.asarray(np.hypot(from_praise, from_complaints) / cast.total)
