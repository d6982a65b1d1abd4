"""Each aspect's share of the mentions, with an example of praise and of a complaint."""

from dataclasses import dataclass

from sqlalchemy import select

from recommender.directory.aspects import AspectTerms, list_aspects
from recommender.domain.reviews import Polarity
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import quotes


@dataclass(frozen=True)
class AspectExamples(AspectTerms):
    share: float
    praise: str | None
    complaint: str | None


def describe_aspects(data: Snapshot) -> list[AspectExamples]:
    aspects = list_aspects(data)
    total = sum(aspect.mentions for aspect in aspects) or 1
    return [
        AspectExamples(
            **vars(aspect),
            share=aspect.mentions / total,
            praise=_example(data, aspect.id, Polarity.POSITIVE),
            complaint=_example(data, aspect.id, Polarity.NEGATIVE),
        )
        for aspect in aspects
    ]


def _example(data: Snapshot, aspect: str, polarity: Polarity) -> str | None:
    query = select(quotes.c.text).where(quotes.c.aspect == aspect, quotes.c.polarity == int(polarity))
    text: str | None = data.connection.scalar(query.order_by(quotes.c.worth.desc(), *quotes.primary_key).limit(1))
    return text
