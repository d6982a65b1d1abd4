"""What both readers say of each word: the columns of their logits. A change here needs new weights."""

from enum import IntEnum

from recommender.domain.reviews import Part, Polarity

OTHER = "other"  # a verdict on a definite thing that is none of the aspects
ASPECT_IDS = (
    *"""location staff checkin cleanliness quiet room space bed bathroom climate wifi amenities view style breakfast
    dining wellness parking value""".split(),
    OTHER,
)
NEED_IDS = tuple(
    """step-free lift walk-in-shower bathtub air-conditioning kettle coffee-machine fridge kitchen safe desk balcony
    blackout pool spa gym terrace garden bar restaurant room-service ev-charging airport-shuttle bikes laundry
    luggage-storage early-checkin late-checkout cot family-room pets gluten-free vegan halal smoke-free
    safe-area""".split()
)
ALERT_IDS = ("bed-bugs", "pests", "theft", "building-works", "mould")
POLARITIES = (Polarity.NEGATIVE, Polarity.NEUTRAL, Polarity.POSITIVE)

# Each of these is a yes or a no: the word anchors that aspect, need or alert, complains of a price, or opens a clause.
ASPECTS = slice(0, len(ASPECT_IDS))
NEEDS = slice(ASPECTS.stop, ASPECTS.stop + len(NEED_IDS))
ALERTS = slice(NEEDS.stop, NEEDS.stop + len(ALERT_IDS))
GRAVE_ALERTS = slice(ALERTS.start, ALERTS.start + ALERT_IDS.index("theft") + 1)
DEAR = ALERTS.stop
OPENS_CLAUSE = DEAR + 1
YES_OR_NO = slice(0, OPENS_CLAUSE + 1)

# Each of these groups is a choice, which matters at an anchor.
POLARITY = slice(YES_OR_NO.stop, YES_OR_NO.stop + len(POLARITIES))
HAS, LACKS = POLARITY.stop, POLARITY.stop + 1
PRESENCE = slice(HAS, LACKS + 1)
CHANNELS = PRESENCE.stop


class Box(IntEnum):
    """Where the guest wrote a text. Only that gives a bare "Location" its polarity."""

    FREE = 0
    LIKED = 1
    DISLIKED = 2


BOX_OF = {Part.TITLE: Box.FREE, Part.LIKED: Box.LIKED, Part.DISLIKED: Box.DISLIKED, Part.TEXT: Box.FREE}
