"""Whether a quote names a person. It errs toward yes, since another quote can take its place."""

import re
from functools import cache
from importlib.resources import files

from recommender.domain.apostrophes import ENGLISH
from recommender.domain.text import unaccented
from recommender.privacy.name_places import AFTER_A_ROLE, BEFORE_A_POST

_GERMAN = "de"  # every noun has a capital

# The lists that `training.known_words` writes have these as ordinary words or places.
_ALSO_NAMES = frozenset(
    """abby abigail adele albert alexis alma amber angel anne ben billy bob carlo charles charlie charlotte craig dan
    dawn dean doris dylan edward elizabeth elliot emanuele enrico florence francis francisco frank gerard gilbert gino
    gordon grace harry henry holly ivy jack jade james jamie jan jasmine jim joe john jordan josh katherine laurent
    lewis lily lori louis madeleine madeline marina mark mary matt max mia michel mila mina nathan nick olivia paul
    penny pete priscilla rahul ray regina rick rob robin rose ruby ruth sally sam scott stephen sue tara vikram vivek
    """.split()
)

_WORD = re.compile(r"[^\W\d_]{2,}")
_TITLED = re.compile(
    r"\b(?:[Mm]rs?|[Mm]s|MRS?|Miss|Dr|Sir|Mme|Mlle|[Mm]onsieur|Herrn?|Frau|[Ss]ignora?|Sig|[Ss]eñora?|Sra?|[Ss]enhora?"
    r"|[Mm]eneer|[Mm]evrouw|[Pp]ak|[Bb]apak|[Ii]bu|[Mm]bak)\b\.? ?[A-ZÀ-Þ]|\b(?:mrs?|mme)\b"
    r"|\w (?:[Bb]ey|[Hh]anım)\b|السيدة? |الأستاذة? |الاستاذة? "
    r"|[王李张張刘劉陈陳杨楊黄黃赵趙吴吳徐孙孫胡朱林何郭罗羅梁宋郑鄭谢謝韩唐冯邓曹彭曾肖董潘袁蔡]\w?(?:先生|小姐|女士|经理|經理|师傅|阿姨)"
    r"|小[王李张刘陈杨赵吴徐孙朱林郭罗梁宋郑谢]|(?:前台|管家|服务员|经理) ?[A-Z][a-z]"
    r"|(?<![くな皆客子供母父屋員フ達ち奥兄姉])(?:さん|氏)|[가-힣]{2,3} ?(?:씨|매니저님|지배인님)"
)
_ABOUT_PEOPLE = re.compile(
    r"\b(?:staff|team|reception|recep|concierge|manager|waite?r|waitress|barman|bartender|doorman|porter|host|owner"
    r"|lad(?:y|ies)|guy|girl|gentlem|thank|helpful|friendl|rude|polite|attentive|(?:s?he|her|him|his|man|desk)\b"
    r"|person[aenl]|récep|ricev|emplead|funcion|medewerk|merci|gracias|grazie|obrigad|bedankt|terima kasih|amab|gentil"
    r"|персонал|администратор|сотрудни|спасибо|девушк)",
    re.IGNORECASE,
)
_BEFORE_A_PLACE = re.compile(
    r"\b(?:st|saint|sant|santa|san|hotel|via|rue|avenue|place|pla[zc]a|piazza|porta|gare|parc|champs|big)\W+$",
    re.IGNORECASE,
)
_AFTER_A_PLACE = re.compile(
    r"(?:['’ ]s)? (?:street|st|road|square|park|station|hall|bridge|palace|cathedral|church|museum|house|market"
    r"|airport|tube|metro|hotel|suite|gardens?|lane|tower|centre|center|de gaulle)\b|(?<=Anne) Frank|(?<=Anne Frank)",
    re.IGNORECASE,
)
_BEFORE_A_THING = re.compile(r"\b(?:the|an?|to|from|near|of|in|at|on)\W+$", re.IGNORECASE)


def names_a_person(text: str, language: str | None) -> bool:
    """A text of unknown language is taken for English, as all were that the first release quoted."""
    if _TITLED.search(text):
        return True
    return any(
        _is_name(word, language or ENGLISH) and not _is_part_of_a_place(word)
        for word in _WORD.finditer(text)
        if not word[0].islower() or word[0] in _listed("names")
    )


def _is_name(word: re.Match[str], language: str) -> bool:
    text, written, plain = word.string, word[0], unaccented(word[0])
    if plain in _listed("names") or plain in _ALSO_NAMES:
        return language == ENGLISH or not written.islower()
    if not written.istitle() or language == _GERMAN or plain in _listed("ordinary_words"):
        return False
    if plain in _listed("proper_nouns"):
        return written in AFTER_A_ROLE.findall(text) + BEFORE_A_POST.findall(text)
    if language != ENGLISH:  # we know none of its ordinary words, and the first has a capital anyway
        return word.start() > 0 and bool(_ABOUT_PEOPLE.search(text))
    return bool(_ABOUT_PEOPLE.search(text)) or not _BEFORE_A_THING.search(text, 0, word.start())


def _is_part_of_a_place(word: re.Match[str]) -> bool:
    """Such as St Paul's or Baker Street."""
    return bool(_BEFORE_A_PLACE.search(word.string, 0, word.start()) or _AFTER_A_PLACE.match(word.string, word.end()))


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(files("recommender.privacy").joinpath(f"{name}.txt").read_text("utf-8").split())
