"""Where, in English, a person's name stands. They teach us the names, and catch those that we never met."""

import re

_CAPITALISED = r"(?P<name>[A-ZÀ-Þ][a-zß-ÿ]+)"
_ROLES = "receptionist|concierge|manager|waiter|waitress|barman|bartender|doorman|porter|hostess|host|owner|maid"
_POSTS = "reception|front desk|concierge|check in|desk|bar|restaurant|housekeeping"
_MANNERS = "helpful|friendly|kind|rude|polite|attentive|professional|welcoming|courteous|accommodating"

AFTER_A_ROLE = re.compile(
    rf"\b(?:{_ROLES}|named|(?:lady|guy|man|girl|gentleman) called|[Tt]hanks? (?:you )?to) {_CAPITALISED}\b"
)
BEFORE_A_POST = re.compile(
    rf"\b{_CAPITALISED} (?:(?:at|on|from|in) (?:the )?(?:{_POSTS})|(?:the|our) (?:{_ROLES})"
    rf"|(?:was|is) (?:\w+ )?(?:{_MANNERS})|helped|looked after|took care|went (?:out of|above))\b"
)
