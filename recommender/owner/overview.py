"""All that an owner's page says."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from recommender.directory.aspects import all_aspects
from recommender.directory.hotels import Hotel
from recommender.domain.answers import About
from recommender.domain.verdicts import REPEATED
from recommender.owner.changes import Lately, lately
from recommender.owner.evidence import Selection, evidence_of
from recommender.owner.fixes import Fix, ranked_fixes
from recommender.owner.rivals import Standing, standing_of
from recommender.owner.thing_quotes import thing_quotes
from recommender.storage.snapshot import Snapshot

NAMED_LATELY = 3


@dataclass(frozen=True)
class AspectComplaints:
    id: str
    label: str
    complaints: int
    things: Annotated[list[Fix], About("Its things that are still complained of, the commonest first.")]


@dataclass(frozen=True)
class Overview:
    fix_first: list[Fix]
    ceased: Annotated[list[Fix], About("Things that guests have stopped complaining of.")]
    complaints: Annotated[list[AspectComplaints], About("Every aspect that is complained of, the most first.")]
    lately: Annotated[Lately | None, About("Null where no review has a date.")]
    standing: Standing

    @property
    def most_named_lately(self) -> list[Fix]:
        repeated = (fix for aspect in self.complaints for fix in aspect.things if (fix.recent or 0) >= REPEATED)
        return sorted(repeated, key=lambda fix: -(fix.recent or 0))[:NAMED_LATELY]

    @property
    def passed_over(self) -> AspectComplaints | None:
        """The most complained-of aspect, if nothing of it is to be fixed first. The page must say why."""
        most = next(iter(self.complaints), None)
        is_left_out = most and most.complaints >= REPEATED and all(fix.id != most.id for fix in self.fix_first)
        return most if is_left_out else None


def overview_of(
    data: Snapshot, hotel: Hotel, rival_ids: Sequence[int] | None = None, languages: Sequence[str] = ()
) -> Overview:
    standing, evidence = standing_of(data, hotel, rival_ids), evidence_of(data, hotel)
    fixes = ranked_fixes(data, evidence)
    commonest = sorted([*fixes.first, *fixes.later], key=lambda fix: -fix.complaints)
    aspects = [
        AspectComplaints(
            id=aspect.id,
            label=aspect.label,
            complaints=evidence.count(Selection(aspect=aspect.id)),
            things=[fix for fix in commonest if fix.id == aspect.id],
        )
        for aspect in all_aspects(data).values()
    ]
    return Overview(
        fix_first=[replace(fix, quotes=thing_quotes(data, hotel, fix.thing, languages)) for fix in fixes.first],
        ceased=fixes.ceased,
        complaints=sorted((it for it in aspects if it.complaints or it.things), key=lambda it: -it.complaints),
        lately=lately(data, evidence),
        standing=standing,
    )
