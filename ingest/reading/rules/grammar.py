"""A one-letter role for each word, so that patterns over a clause are plain regular expressions.

N topic noun   A verdict   R intensifier   X negation   V "to be" and its kin   S subject pronoun
D determiner   P preposition or linking word   & and   B but   w any other word
"""

from collections.abc import Iterable
from functools import cache

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from recommender.domain.catalogue import load_catalogue
from recommender.domain.text import base_form, words

_CLOSED_CLASSES = {
    "&": "and plus also",
    "B": "but however although though whereas yet unfortunately sadly except otherwise albeit",
    "X": "no not never nothing none without hardly barely nor neither cannot cant couldnt didnt doesnt dont wasnt "
    "werent isnt arent wont wouldnt shouldnt hadnt hasnt havent lack lacked lacking nobody",
    "V": "is are was were be been being has have had felt feels seemed seems looked looks could would should can "
    "will did does do needs needed",
    "S": "i we it they he she there you everything everyone",
    "D": "the a an our my their this these those some all any its your his her every each both",
    "R": "very really so too quite extremely super pretty rather bit little slightly incredibly absolutely totally "
    "most more fairly exceptionally always just well somewhat",
    "P": "in on at to from of for with by near into about as than that which who when where because if since like "
    "while until after before between behind opposite outside inside over under around through towards or via how "
    "what whether unless during including",
}

# Verdicts on hotels that VADER's lexicon lacks.
_VERDICTS = """
    average adequate basic okay ok decent acceptable mediocre standard fine reasonable cheap friendly comfy cosy cozy
    modern dated outdated old tired worn new fresh stale delicious tasty tasteless bland plentiful limited varied
    extensive ample fast quick slow speedy prompt efficient convenient inconvenient handy close far dark bright gloomy
    soft hard firm lumpy thin weak powerful patchy unreliable faulty leaking leaked blocked crowded busy fab fabulous
    stunning outstanding exceptional spectacular unbeatable luxurious smooth seamless steep high low tiny huge small
    big large hot cold warm freezing narrow uncomfortable comfortable unusable soggy sparse dingy drab overcrowded
    free complimentary gorgeous charming impeccable subpar underwhelming inedible dreadful appalling broken
"""

# Things whose absence is praise.
NUISANCES = frozenset(
    words(
        """noise noisy hear heard traffic smell odour odor dust dirt dirty stain mould mold bug queue fuss hassle issue
        problem complaint complain fault cramped crowded expensive overpriced"""
    )
)


@cache
def vader() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()


@cache
def roles() -> dict[str, str]:
    """Built from the built-in catalogue alone, so that a text splits the same way in every database."""
    aspects = load_catalogue().aspects.values()
    table = {base_form(word): "A" for word, valence in vader().lexicon.items() if abs(valence) >= 1.2}
    table |= _assign("A", (cue for aspect in aspects for cue in aspect.cues + aspect.room_cues if " " not in cue))
    table |= _assign("A", words(_VERDICTS))
    table |= _assign("N", (seed.split()[-1] for aspect in aspects for seed in aspect.seeds))
    table |= _assign("N", words("hotel food place area coffee tea lift elevator air check space facilities wi"))
    for role, members in _CLOSED_CLASSES.items():
        table |= _assign(role, words(members))
    return table | _assign("w", ["out", "hear", "hot tub", "c"])


def _assign(role: str, members: Iterable[str]) -> dict[str, str]:
    return dict.fromkeys(members, role)
