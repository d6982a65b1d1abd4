"""What is wrong with a page's address, in a sentence. The API's errors name its parameters instead."""

from typing import Any

from marshmallow import Schema, ValidationError, fields
from marshmallow.validate import Length, OneOf, Range

_CALLED = {
    "near": "position", "q": "text", "want": "wish", "must": "must", "drop": "removed wish", "like": "hotel to match",
    "unknown": "choice of list", "party": "traveller", "purpose": "kind of trip", "radius": "radius in kilometres",
    "max_price": "highest price", "stars": "star class", "sort": "order", "page": "page number", "where": "place",
    "hotel": "hotel's number", "polarity": "opinion", "trend": "aspect to chart",
}  # fmt: skip


def plain_refusal(schema: Schema, error: ValidationError) -> str:
    """Of the first parameter that is wrong."""
    name, causes = next(iter(error.messages_dict.items()))
    field = next(field for key, field in schema.fields.items() if name == (field.data_key or key))
    called = _CALLED.get(name, name)
    if isinstance(field, fields.List) and isinstance(causes, list):
        most = next(rule.max for rule in field.validators if isinstance(rule, Length))
        return f"An address can hold up to {most} {'wishes' if name in ('want', 'drop') else name + 's'}."
    if field.error_messages["required"] in causes:
        return f"This address gives no {called}."
    return f"The {called} {_rule(field.inner if isinstance(field, fields.List) else field)}."


def _rule(field: fields.Field[Any]) -> str:
    number = "a whole number" if isinstance(field, fields.Integer) else "a number"
    match field.validators:
        case [Length(max=most)]:
            return f"can be up to {most:,} characters long"
        case [OneOf(choices=choices)]:
            *others, last = choices
            return f"must be {', '.join(others)} or {last}"
        case [Range(min=least, max=None)]:
            return f"must be {number}, {least} or more"
        case [Range(min=least, max=most, min_inclusive=is_inclusive)]:
            return f"must be {number} {f'from {least} to' if is_inclusive else f'above {least} and up to'} {most:,}"
    return "in this address cannot be read"
