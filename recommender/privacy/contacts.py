"""Masking phone numbers, e-mail addresses and booking numbers, in texts with or without their punctuation.

The index of reviews' words is made from masked text: raise `RECIPE` in storage/word_index.py when the masks change.
"""

import re
from collections.abc import Iterator

MASK = "•"
FEWEST_DIGITS = 7  # of a local phone number
TELLING_DIGITS = 9  # so many are seldom anything else
CUE_CHARACTERS = 40

_LETTER = r"[0-9a-zà-ɏЀ-ӿ]"  # not \w, which would take in the Chinese around an address
_MAILBOX = rf"(?<!{_LETTER})(?:{_LETTER}|[._%+-]){{1,64}}"
_AT, _DOT = r"(?: ?[@＠] ?| ?[(\[]at[)\]] ?)", r"(?:\.| dot | ?[(\[]dot[)\]] ?)"
_PROVIDERS = "gmail|googlemail|hotmail|yahoo|outlook|icloud|gmx|protonmail"
_SIGNS_OF_ADDRESS = "@", "＠", "at)", "at]", " dot ", *_PROVIDERS.split("|")  # far quicker to look for
_SPELT_AT = r" at (?!booking)(?=\S{1,63} dot (?:com?|org|net|edu|de|fr|es|nl)\b)"
_PUNCTUATED = rf"{_MAILBOX}(?:{_AT}|{_SPELT_AT})(?:(?:{_LETTER}|-){{1,63}}{_DOT}){{1,4}}[a-z]{{2,}}"
_STRIPPED = rf"(?:{_MAILBOX}[ @]){{1,2}}(?:{_PROVIDERS})[ .](?:com|co[ .][a-z]{{2}}|de|fr|es|nl|net)\b"
_ADDRESS = re.compile(f"{_PUNCTUATED}|{_STRIPPED}", re.IGNORECASE)

_BOOKING = (
    r"booking|r[eé]serva(?:tion|tie|ci[oó]n)?|confirma(?:tion|ci[oó]n)|ref(?:erence)?|itinerary|voucher|pin|account"
    r"|member(?:ship)?|card|buchung|reservierung|prenotazione|boeking|pemesanan|брон|订单|訂單|预订|予約|예약"
)
_PHONE = (
    r"phone|t[eé]l\b|tel[eé]f|call|ring|text|mobile|whatsapp|wechat|contact|nu?m[eé]ro|nummer|тел|电话|手机|電話|전화"
)
_CUE = re.compile(rf"(?:{_BOOKING}|{_PHONE})[^\d]*$", re.IGNORECASE)
_CODE = re.compile(
    rf"(?i:(?<![a-z])(?:{_BOOKING})\w{{0,12}}?(?:\W{{1,3}}(?:number|no|nr|id|code|ref|reference|is|was)){{0,3}})"
    r"\W{0,3}(?P<code>(?=(?:[A-Z-]{0,8}\d){2})[A-Z\d][A-Z\d-]{4,})(?![a-z\d])"
)

_DIGIT = re.compile(r"\d")
_SHAPES = bytes.maketrans(b"123456789BCDEFGHIJKLMNOPQRSTUVWXYZ-", b"0" * 9 + b"A" * 26)
_SHAPE_OF_CODE = re.compile(rb"0A{0,8}0")
_NUMBER = re.compile(r"[+(]{0,2}\d+(?:(?:[ \u00a0./–-]| ?\(|\)[ -]?| - )\d+)*")
_DAY, _YEAR = r"(?:[0-2]?\d|3[01])", r"(?:19|20)\d\d"
_MOMENT = rf"(?:[01]?\d|2[0-4]) ?[0-5][05]|{_DAY}(?: {_DAY}){{1,2}} (?:{_YEAR}|\d\d)|{_YEAR}(?: {_DAY} {_DAY})?"
_MOMENTS = re.compile(rf"(?:(?:{_MOMENT}) ){{1,4}}")
_PAIRED_PHONE = re.compile(r"0[1-9]( \d\d){4}")  # as in France
_CURRENCY = (
    r"(?:[€$£¥₩₫₹]|(?<![a-z])(?:rp|idr|vnd|krw|jpy|inr|huf|eur|euros?|gbp|usd|rupiah|dong|won|yen)(?![a-z])|[円元원])"
)
_CURRENCY_BEFORE = re.compile(rf"{_CURRENCY}\.? ?$", re.IGNORECASE)
_CURRENCY_AFTER = re.compile(rf" ?{_CURRENCY}", re.IGNORECASE)


def masked(text: str) -> str:
    """Of the same length, so that offsets still fit. Mask a whole text before cutting a quote from it."""
    if not may_hold_contacts(text):
        return text
    for start, end in [*_addresses(text), *_numbers(text)]:
        text = text[:start] + MASK * (end - start) + text[end:]
    return text


def may_hold_contacts(text: str) -> bool:
    """Quick, since ingest asks it of every review. Where it is true of a part, it is true of the whole."""
    if _has_sign_of_address(text):
        return True
    if not text.isascii():
        return bool(_DIGIT.search(text))
    shape = text.encode().translate(_SHAPES)
    if (digits := shape.count(b"0")) < 2:
        return False
    return digits >= FEWEST_DIGITS or (b"AAAAA" in shape.replace(b"0", b"A") and bool(_SHAPE_OF_CODE.search(shape)))


def _has_sign_of_address(text: str) -> bool:
    return any(map(text.lower().__contains__, _SIGNS_OF_ADDRESS))


def _addresses(text: str) -> Iterator[tuple[int, int]]:
    if _has_sign_of_address(text):
        yield from (address.span() for address in _ADDRESS.finditer(text))


def _numbers(text: str) -> Iterator[tuple[int, int]]:
    if not _DIGIT.search(text):
        return
    yield from (number.span() for number in _NUMBER.finditer(text) if _is_private(number))
    for code in _CODE.finditer(text):
        if not _CURRENCY_AFTER.search(text, code.start("code"), code.end() + 6) and not _is_moments(code["code"]):
            yield code.span("code")


def _is_private(number: re.Match[str]) -> bool:
    """Most runs of digits in reviews are times, dates, prices, or lists of rooms and buses."""
    groups = re.findall(r"\d+", number[0])
    digits, longest = sum(map(len, groups)), max(map(len, groups))
    before = number.string[max(number.start() - CUE_CHARACTERS, 0) : number.start()]
    if digits < FEWEST_DIGITS:
        return False
    if number[0].lstrip("(").startswith("+") or _PAIRED_PHONE.fullmatch(" ".join(groups)):
        return True
    if _CURRENCY_BEFORE.search(before) or _CURRENCY_AFTER.match(number.string, number.end()) or _is_moments(number[0]):
        return False
    if longest >= FEWEST_DIGITS or _CUE.search(before):
        return True
    is_a_list = longest <= 3 and not number[0].startswith("0") and number[0].replace(" ", "").isdigit()
    return digits >= TELLING_DIGITS and not is_a_list


def _is_moments(written: str) -> bool:
    """Times or dates, such as "7 30 10 30" or "2016-07-08"."""
    return bool(_MOMENTS.fullmatch(" ".join(re.findall(r"\w+", written)) + " "))
