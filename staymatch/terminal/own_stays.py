"""Where wishes came from: a review that the traveller wrote, or a hotel that they liked."""

from recommender.wishes.liked_hotel import Likeness
from recommender.wishes.past_review import ReviewWishes
from staymatch.terminal.console import say

QUOTES_SHOWN = 3


def print_review_wishes(found: ReviewWishes) -> None:
    say(found.note or "From your review:")
    for wish in found.wishes:
        say(f"{wish.label}, weight {wish.weight:g}: {wish.reason}", indent=3, hang=2)
        for quote in wish.quotes[:QUOTES_SHOWN]:
            sign, colour = ("+", "green") if quote.stance == "praised" else ("-", "red")
            say(f'{sign} "{quote.text}"', indent=5, hang=2, fg=colour)
    if found.lesser:
        say(f"Also mentioned, but not ranked on: {', '.join(wish.label for wish in found.lesser)}")
    if found.wishes:
        say("To search so again: " + " ".join(f"--want {wish.want}" for wish in found.wishes), dim=True)


def print_likeness(liked: Likeness) -> None:
    say(liked.text if liked.wishes else f"{liked.text} So it adds no wishes.")
    for wish in liked.wishes:
        say(f"{wish.label}, weight {wish.weight:g}: {wish.reason}", indent=3, hang=2)
