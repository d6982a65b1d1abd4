"""Invented prices and star classes for the invented hotels."""

import random
from datetime import date

from ingest.sources.fields import Listing

PRICE_DAY = date(2025, 6, 15)
UNLISTED_SHARE = 0.12  # real lists miss some hotels too
_USUAL_PRICE = {2: 85, 3: 130, 4: 200, 5: 340}  # by star class


def invent_listing(name: str, polish: float, currency: str) -> Listing:
    """Better hotels tend to have more stars and cost more, loosely enough that some are bargains."""
    chance = random.Random(name)  # its own, so that the reviews do not depend on it
    if chance.random() < UNLISTED_SHARE:
        return Listing()
    stars = min(5, max(2, round(chance.gauss(8 * polish - 2, 0.7))))
    price = round(_USUAL_PRICE[stars] * chance.lognormvariate(0, 0.2))
    return Listing(price=price, currency=currency, price_date=PRICE_DAY, stars=stars)
