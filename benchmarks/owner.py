"""How often the owner's page claims a change or a cost that is not there.

python -m benchmarks.owner DB [--every N]

Each hotel is judged as it is, and again with its reviews' dates and scores shuffled, where every claim is false.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace

from recommender.directory.cities import all_cities
from recommender.directory.hotels import hotels_in
from recommender.owner.changes import lately
from recommender.owner.evidence import Evidence, evidence_of
from recommender.owner.fixes import ranked_fixes
from recommender.storage.database import Database
from recommender.storage.snapshot import Snapshot, snapshot


def shuffled(evidence: Evidence, chance: random.Random) -> Evidence:
    guests = evidence.guests
    months, scores = (chance.sample(list(guests.values()), len(guests)) for _ in range(2))
    mixed = zip(guests.items(), months, scores, strict=True)
    return replace(
        evidence,
        guests={review: own._replace(month=one.month, score=other.score) for (review, own), one, other in mixed},
    )


def claims(data: Snapshot, evidence: Evidence) -> Counter[str]:
    changed, fixes = lately(data, evidence), ranked_fixes(data, evidence)
    return Counter(
        {
            "hotels": 1,
            "hotels with a change": int(bool(changed and changed.changes)),
            "hotels with a change of score": int(bool(changed and changed.score_change)),
            "changes": len(changed.changes) if changed else 0,
            "things ceased": len(fixes.ceased),
            "first fixes": len(fixes.first),
            "first fixes with a clear cost": sum(bool(fix.cost and fix.cost.is_clear) for fix in fixes.first),
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db")
    parser.add_argument("--every", type=int, default=1)
    options = parser.parse_args()
    real, false, chance = Counter[str](), Counter[str](), random.Random(0)
    with snapshot(Database(options.db)) as data:
        hotels = [hotel for city in all_cities(data).values() for hotel in hotels_in(data, city).values()]
        for hotel in hotels[:: options.every]:
            evidence = evidence_of(data, hotel)
            real.update(claims(data, evidence))
            false.update(claims(data, shuffled(evidence, chance)))
    for name in real:
        print(f"{name}: {real[name]:,} real, {false[name]:,} shuffled")


if __name__ == "__main__":
    main()
