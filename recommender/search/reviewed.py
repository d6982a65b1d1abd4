"""A search that starts from a review that the traveller wrote. Their own words and controls win over it."""

from dataclasses import dataclass, replace

from recommender.search.answers import Recommendations
from recommender.search.ranking import recommend
from recommender.search.request import Search
from recommender.storage.snapshot import Snapshot
from recommender.wishes.past_review import ReviewWishes, wishes_from_review
from recommender.wishes.review_reader import ReviewReader


@dataclass(frozen=True)
class ReviewedRecommendations(Recommendations):
    review: ReviewWishes


def recommend_from_review(data: Snapshot, search: Search, reader: ReviewReader, text: str) -> ReviewedRecommendations:
    found = wishes_from_review(data, reader, text)
    answer = recommend(data, replace(search, default_want=[wish.want for wish in found.wishes]))
    return ReviewedRecommendations(**vars(answer), review=found)
