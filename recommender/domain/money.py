"""Prices in a traveller's words. None is ever converted."""

from datetime import date

from babel.numbers import format_currency, format_decimal, is_currency

from recommender.domain.errors import UserError

LOCALE = "en_001"  # international English, where a dollar says whose it is


def currency_code(text: str) -> str:
    if not is_currency(text.upper()):
        raise UserError("A currency is a code of three letters, such as EUR.")
    return text.upper()


def money_phrase(amount: float, currency: str | None) -> str:
    """Such as "€120" or "£89.50". With no known currency it is the bare number."""
    digits = "#,##0" if round(amount, 2) % 1 == 0 else "#,##0.00"
    if currency is None:
        return format_decimal(amount, digits, LOCALE)
    written = format_currency(amount, currency, f"¤\N{NO-BREAK SPACE}{digits}", LOCALE, currency_digits=False)
    symbol, number = written.rsplit("\N{NO-BREAK SPACE}", 1)
    return written if symbol[-1].isalpha() else symbol + number


def price_notes(currency: str | None, day: date | None) -> str:
    """What to say beside a price, if anything."""
    notes = ["" if currency else "currency not given", f"price of {day.day} {day:%b %Y}" if day else ""]
    return ", ".join(filter(None, notes))


def stars_phrase(stars: float) -> str:
    return f"{stars:g} star{'' if stars == 1 else 's'}"
