"""The schema, in column types that SQLite and PostgreSQL share. Change it together with a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    false,
    true,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(referred_table_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True, autoincrement=False)


def _hotel_key() -> Column[int]:
    return Column("hotel_id", Integer, ForeignKey("hotels.id"), primary_key=True)


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


def _period_keys() -> list[Column[Any]]:
    """Months count from year 0. An unknown month is 0 and an unknown traveller is empty, since keys cannot be null."""
    return [
        Column(name, kind, primary_key=True) for name, kind in (("month", Integer), ("party", Text), ("purpose", Text))
    ]


def _of_review() -> ForeignKeyConstraint:
    return ForeignKeyConstraint(["hotel_id", "review_id"], ["reviews.hotel_id", "reviews.id"], ondelete="CASCADE")


# What was ingested

runs = Table(
    "runs",
    metadata,
    _id(),
    Column("finished_at", DateTime, nullable=False),  # UTC
    Column("action", Text, nullable=False),
    Column("summary", JSON, nullable=False),
    Column("metrics", JSON(none_as_null=True)),  # present when the run fitted models
)

sources = Table(
    "sources",
    metadata,
    _id(),
    *_required(Text, "name", "digest"),
    *_required(Integer, "run_id", "rows"),
    Column("removed", Boolean, nullable=False),
    Column("reading", Text),  # digest of how it was read; null where reading it again might add something
    Column("rejected", Integer, nullable=False, server_default="0"),
)

settings = Table("settings", metadata, Column("name", Text, primary_key=True), Column("value", JSON, nullable=False))

cities = Table(
    "cities",
    metadata,
    _id(),
    *_required(Text, "name", "label"),  # the label tells namesakes apart
    *_optional(Text, "region", "country"),
    Column("geoname_id", Integer),
    *_optional(Double, "lat", "lng"),
    Column("reach_km", Double, nullable=False),  # from its centre to its furthest hotel
    Column("hotels", Integer, nullable=False),
)


def _listing() -> list[Column[Any]]:
    """The price is of one night. Its currency is an ISO 4217 code, or null where the file did not say."""
    return [
        *_optional(Double, "price", "stars"),
        *_optional(Text, "currency", "photo", "url"),
        Column("price_date", Date),
    ]


# Derived from hotel_records. A removed or merged hotel keeps a blank row, so that its id is never given to another.
hotels = Table(
    "hotels",
    metadata,
    _id(),
    Column("city_id", Integer, ForeignKey("cities.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    *_optional(Text, "address", "postcode"),
    *_optional(Double, "lat", "lng", "given_lat", "given_lng", "guest_score"),  # given: by the file, uncorrected
    *_required(Boolean, "approximate", "corrected"),
    Column("reviews", Integer, nullable=False),  # those that count
    *_optional(Date, "first_review", "last_review"),
    Column("repeats", Integer, nullable=False, server_default="0"),  # those that do not
    Column("score_variance", Double),
    *_listing(),
    Column("merged_into", Integer, index=True),
)

# What each source said of each hotel.
hotel_records = Table(
    "hotel_records",
    metadata,
    _id(),
    Column("source_id", Integer, ForeignKey("sources.id"), nullable=False, index=True),
    Column("is_listed", Boolean, nullable=False),  # it came without reviews
    Column("hotel_id", Integer, ForeignKey("hotels.id"), index=True),  # null while a listed hotel matches none
    Column("doubted_id", Integer, index=True),  # the hotel that it may then be
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, index=True),
    Column("city_id", Integer, ForeignKey("cities.id"), nullable=False, index=True),
    *_optional(Text, "country", "address", "postcode", "district"),
    *_optional(Double, "lat", "lng"),
    Column("page_key", Text, index=True),
    *_listing(),
    Column("facilities", JSON(none_as_null=True)),  # as the file words them
    Column("needs", JSON(none_as_null=True)),  # whether it has each need that they name; null until they are read
)

# Hashes of removed records, so that a hotel which comes back gets its old id, and of listed ones settled by `merge`.
former_hotels = Table(
    "former_hotels",
    metadata,
    _id(),
    Column("hotel_id", Integer, ForeignKey("hotels.id"), nullable=False),
    Column("name_mark", Integer, nullable=False, index=True),
    *_optional(Integer, "city_mark", "spot_mark", "page_mark"),
)

# Pairs of hotels that may be one. The lower id comes first.
near_matches = Table(
    "near_matches",
    metadata,
    _hotel_key(),
    Column("other_id", Integer, primary_key=True, index=True),
    sqlite_with_rowid=False,
)

reviews = Table(
    "reviews",
    metadata,
    _id(),
    Column("hotel_id", Integer, ForeignKey("hotels.id"), nullable=False),
    Column("fingerprint", BigInteger, nullable=False, index=True),  # of hotel, date, texts and score
    *_optional(Integer, "guest_mark", "tags_mark"),  # short hashes that tell look-alike reviews apart
    Column("date", Date),
    Column("month", Integer, nullable=False),
    Column("score", Double),
    *_optional(Text, "party", "purpose", "room_type", "nationality", "title", "liked", "disliked", "text"),
    Column("name_mark", Integer),  # a short hash, the same for one guest's name at one hotel
    Column("is_repeat", Boolean, nullable=False, server_default=false()),  # of an earlier review's guest or text
    Column("is_date_rough", Boolean, nullable=False, server_default=false()),
    Column("own_mark", BigInteger),  # a hash of the id that its site gave it
    UniqueConstraint("hotel_id", "id"),
)
_is_repeat = reviews.c.is_repeat == true()
Index("ix_reviews_repeats", reviews.c.id, sqlite_where=_is_repeat, postgresql_where=_is_repeat)

review_sources = Table(
    "review_sources",
    metadata,
    Column("review_id", Integer, ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    Column("source_id", Integer, ForeignKey("sources.id"), primary_key=True),
    Column("differences", JSON(none_as_null=True)),  # the fields in which this source's copy is not the review's row
    sqlite_with_rowid=False,
)

# What was learnt

fits = Table(
    "fits",
    metadata,
    Column("run_id", Integer, primary_key=True, autoincrement=False),
    Column("reviews", Integer, nullable=False),
    Column("recipe", Text, nullable=False),  # digest of the catalogue
    Column("discovered", JSON, nullable=False),
    *_required(LargeBinary, "models", "clusterings"),  # .npz archives of plain arrays
)

aspects = Table(
    "aspects",
    metadata,
    Column("id", Text, primary_key=True),
    *_required(Text, "label", "better"),
    *_required(Boolean, "optional", "discovered"),
    Column("merged_ids", JSON, nullable=False),
    Column("mentions", Integer, nullable=False),
)

terms = Table(
    "terms",
    metadata,
    Column("term", Text, primary_key=True),
    Column("aspect", Text),
    *_required(Text, "origin", "synonym_of"),  # origin: cluster, or the catalogue list that holds it
    Column("specific", Boolean, nullable=False),  # a wish for it ranks by the term, not by its aspect
    Column("mentions", Integer, nullable=False),
)

# What was read

readings = Table(
    "readings",
    metadata,
    _hotel_key(),
    Column("review_id", Integer, primary_key=True),
    Column("tone", Double),  # of all its text, -1 to 1; null where there was nothing to read
    Column("is_foreign", Boolean, nullable=False),  # some of it is in a language that the reader does not know
    Column("language", Text),
    _of_review(),
    sqlite_with_rowid=False,
)


def _findings(name: str, *columns: Column[Any]) -> Table:
    return Table(
        name,
        metadata,
        *(Column(key, Integer, primary_key=True) for key in ("hotel_id", "review_id", "number")),
        *columns,
        *_required(SmallInteger, "confidence", "part", "quotability"),
        *_required(Integer, "span_start", "span_end"),
        _of_review(),
        sqlite_with_rowid=False,
    )


opinions = _findings(
    "opinions",
    Column("aspect", Text),
    Column("term", Text, nullable=False),
    Column("polarity", SmallInteger, nullable=False),
    Column("absent", Boolean, nullable=False),
    # It repeats, under value, a complaint about the price of breakfast or the like.
    Column("is_echo", Boolean, nullable=False, server_default=false()),
)
need_mentions = _findings("need_mentions", Column("need", Text, nullable=False), Column("has", Boolean, nullable=False))
alert_mentions = _findings("alert_mentions", Column("alert", Text, nullable=False))

# Aggregates. A review counts once in each, its clauses netted.

review_counts = Table(
    "review_counts",
    metadata,
    _hotel_key(),
    *_period_keys(),
    *_required(Integer, "reviews", "scored", "readable"),
    *_required(Double, "score_sum", "tone_sum"),
    sqlite_with_rowid=False,
)

tallies = Table(
    "tallies",
    metadata,
    _hotel_key(),
    Column("aspect", Text, primary_key=True),
    *_period_keys(),
    *_required(Integer, "praise", "neutral", "complaints", "absent"),
    *_required(Integer, "praise_confidence", "complaint_confidence"),  # sums of per cents
    sqlite_with_rowid=False,
)

term_tallies = Table(
    "term_tallies",
    metadata,
    _hotel_key(),
    Column("term", Text, primary_key=True),
    *_required(Integer, "praise", "complaints"),
    sqlite_with_rowid=False,
)

quotes = Table(
    "quotes",
    metadata,
    _hotel_key(),
    Column("aspect", Text, primary_key=True),
    Column("polarity", SmallInteger, primary_key=True),
    Column("review_id", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("worth", Integer, nullable=False),  # the higher, the sooner it is shown
    Column("text", Text, nullable=False),
    Column("date", Date),
    Column("party", Text),
    Column("language", Text),
    sqlite_with_rowid=False,
)

# What lets a refresh score only what changed. Both are arrays, and are worked out again where they are missing.

hotel_evidence = Table(
    "hotel_evidence",
    metadata,
    _hotel_key(),
    Column("city_id", Integer, nullable=False, index=True),  # that it was last scored in
    Column("evidence", LargeBinary, nullable=False),
)

city_scores = Table(
    "city_scores",
    metadata,
    Column("city_id", Integer, primary_key=True, autoincrement=False),
    Column("mentions", JSON, nullable=False),  # by aspect
    Column("served", LargeBinary, nullable=False),
)

# What is served

scores = Table(
    "scores",
    metadata,
    _hotel_key(),
    Column("aspect", Text, primary_key=True),  # or "overall", which no review mentions
    *_required(Double, "score", "margin"),
    Column("standing", Double),  # the share of the city's other hotels that it beats
    *_required(Integer, "praise", "neutral", "complaints"),
    Column("trend", SmallInteger, nullable=False),
    Column("trend_since", Date),
    *_required(Boolean, "lacking", "watch_out"),
    Column("reviews", Integer, nullable=False),  # all the hotel's, whatever they mention
    sqlite_with_rowid=False,
)

traveller_scores = Table(
    "traveller_scores",
    metadata,
    _hotel_key(),
    Column("traveller", Text, primary_key=True),
    Column("aspect", Text, primary_key=True),
    Column("shift", Double, nullable=False),  # added to the score for everyone
    *_required(Integer, "praise", "neutral", "complaints"),
    Column("reviews", Integer, nullable=False),  # all by this type of traveller, whatever they mention
    sqlite_with_rowid=False,
)

needs = Table(
    "needs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("place", Integer, nullable=False),  # in the catalogue
    *_required(Text, "label", "group"),
    Column("confirm", Boolean, nullable=False),
    *_required(JSON, "words", "former_ids"),
)

# A need that no guest or listing mentioned has no row.
hotel_needs = Table(
    "hotel_needs",
    metadata,
    _hotel_key(),
    Column("need", Text, primary_key=True),
    Column("status", Text, nullable=False),
    *_required(Integer, "has", "lacks", "praise", "complaints"),  # guests
    Column("criticised", Boolean, nullable=False),
    Column("latest", Date),
    Column("listed", Text),  # "has" or "lacks", where a listing says
    sqlite_with_rowid=False,
)

# The rows of alert_mentions behind the alerts that stand, one for each guest.
alert_reports = Table(
    "alert_reports",
    metadata,
    _hotel_key(),
    *(Column(key, Integer, primary_key=True) for key in ("review_id", "number")),
    Column("alert", Text, nullable=False),
    Column("among", Integer, nullable=False),  # the hotel's reviews of the months in which a report counts
    sqlite_with_rowid=False,
)

places = Table(
    "places",
    metadata,
    _id(),
    *_required(Text, "name", "kind", "within"),
    *_required(Double, "lat", "lng"),
    Column("city_id", Integer, index=True),  # the covered city that it is, or is near
    Column("rank", Integer, nullable=False),
)

place_names = Table(
    "place_names",
    metadata,
    # Prefix search needs byte order.
    Column("name", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
    Column("place_id", Integer, ForeignKey("places.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)
