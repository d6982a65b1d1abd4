"""Telling a hotel's reply from a guest's review, by its words."""

import re

from recommender.language.likeness import Examples

CLEARLY = 0.05  # nearer to a reply than to a review

_LETTER = re.compile(r"\s*(?:Dear |[^\n.!?,，]{2,40}[,，:：] *\r?\n)")
# Model-written.
_EXAMPLES = {
    "reply": [
        "Dear guest, thank you for your kind review. We hope to welcome you again soon.",
        "Dear Mr Smith, we are sorry that your stay did not meet your expectations. Please accept our apologies.",
        "Thank you for your feedback, which we have passed on to our team.",
        "Thank you for choosing our hotel. We are delighted that you enjoyed your stay with us.",
        "We apologise for the inconvenience, and will look into it. Kind regards, the management",
        "Thanks for your comment!",
        "Dear guest, please accept our apologies. I have asked our team to check the room.",
        "Dear guest, we are glad to hear that you liked it. Best regards, the hotel's manager",
    ],
    "review": [
        "The room was clean and the staff were friendly. We will come again.",
        "Terrible stay. The bathroom was dirty and nobody apologised.",
        "Thanks to all the staff for a wonderful holiday, we loved your hotel.",
        "Dear manager, I am writing to complain about my stay at your hotel. I want a refund.",
        "Dear travellers, do not book this hotel.",
        "Great location, good breakfast, but noisy at night.",
        "I recommend this hotel. Everything was perfect, thank you!",
        "Nothing",
        "Very good",
    ],
}
REPLIES = Examples(_EXAMPLES)


def opens_like_a_letter(text: str) -> bool:
    return bool(_LETTER.match(text))


def is_reply(text: str) -> bool:
    likeness = REPLIES.likeness(text)
    return likeness["reply"] > max(likeness["review"] + CLEARLY, 0.4)
