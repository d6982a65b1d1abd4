"""Getting a tagger into a server's memory at its first use, without making a visitor wait for a download."""

import logging
import math
import threading
import time
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from recommender.language.tagger import Tagger

RETRY_SECONDS = 60
ON_ITS_WAY = "The language model that reads them is still being downloaded. Try again in a few minutes."
MISSING = "The language model that reads them could not be downloaded or loaded."

_log = logging.getLogger(__name__)


class ModelMissingError(Exception):
    """Its message is for travellers. The cause, which can name the server's folders, is logged for the operator."""


class OnDemandModel(ABC):
    reads: str  # completes "... cannot be read", in the log

    def __init__(self) -> None:
        self._tagger: Tagger | None = None
        self._failed_at = -math.inf
        self._download: threading.Thread | None = None
        self._lock = threading.Lock()

    def is_downloaded(self) -> bool:
        from recommender.language.base_model import BASE_MODEL

        return BASE_MODEL.is_cached()

    def load(self) -> None:
        """It waits for the download, if one is needed. `tagger` tells of a failure."""
        try:
            tagger = self._make()
            tagger.logits(["quiet"], kind=0)  # opens every file
        except Exception as error:  # the hub, the disk and ONNX Runtime each have their own
            _log.warning("%s cannot be read. %s", self.reads, error)
            self._failed_at = time.monotonic()
        else:
            self._tagger = tagger

    def tagger(self) -> "Tagger":
        """It never waits for a download, but starts one."""
        with self._lock:
            if self._tagger is None and self._may_try():
                if self.is_downloaded():
                    self.load()
                else:
                    self._download = threading.Thread(target=self.load, daemon=True)
                    self._download.start()
            is_on_its_way = self._is_downloading() and self._failed_at == -math.inf
            if self._tagger is None:
                raise ModelMissingError(ON_ITS_WAY if is_on_its_way else MISSING)
            return self._tagger

    @abstractmethod
    def _make(self) -> "Tagger": ...

    def _may_try(self) -> bool:
        return not self._is_downloading() and time.monotonic() - self._failed_at > RETRY_SECONDS

    def _is_downloading(self) -> bool:
        return self._download is not None and self._download.is_alive()
