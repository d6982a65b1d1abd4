"""One way in which a file named and placed a hotel."""

from dataclasses import dataclass
from functools import cached_property

from ingest.hotels.addresses import Address, postcode_in
from ingest.hotels.cities import City
from ingest.hotels.gazetteer import gazetteer
from ingest.hotels.spelling import Name, words_of
from ingest.sources.fields import HotelFacts
from recommender.domain.geometry import Point
from recommender.storage.hotel_marks import HotelMarks, hotel_marks


@dataclass(frozen=True, kw_only=True)
class Description:
    name: str
    city: City
    country: str | None  # ISO 3166
    address: str | None
    postcode: str | None
    district: str | None
    position: Point | None
    page_key: str | None

    @property
    def is_pinned(self) -> bool:
        """It says enough to be told from any namesake."""
        return bool(self.address or self.position or self.page_key)

    @property
    def marks(self) -> HotelMarks:
        city = self.city.name if self.city.is_known else self.country
        return hotel_marks(self.name, city, self.address or self.district, self.position, self.page_key)

    @cached_property
    def spelt(self) -> Name:
        return Name(self.name, self.city.spellings)

    @cached_property
    def street_address(self) -> Address | None:
        """None where the address names no more than the city."""
        address = Address(self.address, self.city.implied_words) if self.address else None
        return address if address and address.words else None

    @cached_property
    def district_words(self) -> frozenset[str]:
        return frozenset(words_of(self.district or "")) - self.city.implied_words

    @cached_property
    def place_words(self) -> frozenset[str]:
        return frozenset(words_of(f"{self.address or ''} {self.district or ''}"))


def describe(facts: HotelFacts, city: City) -> Description:
    return Description(
        name=facts.name,
        city=city,
        country=city.country or (gazetteer().country_in_any_language(facts.country) if facts.country else None),
        address=facts.address,
        postcode=postcode_in(f" {facts.postcode}" if facts.postcode else facts.address or "") or facts.postcode,
        district=facts.district,
        position=facts.position,
        page_key=facts.page_key,
    )
