"""The wish reader. Nothing heavy is imported until a search has words."""

from typing import TYPE_CHECKING

from recommender.language.on_demand import OnDemandModel
from recommender.wishes.marks import MarkedRequest
from recommender.wishes.weights import WISHES

if TYPE_CHECKING:
    from recommender.language.tagger import Tagger


class WishModel(OnDemandModel):
    reads = "Wishes in words"

    def mark(self, text: str) -> MarkedRequest:
        from recommender.wishes.marking import mark_request

        return mark_request(self.tagger(), text)

    def _make(self) -> "Tagger":
        from recommender.language.tagger import Tagger

        return Tagger(WISHES)


WISH_MODEL = WishModel()
