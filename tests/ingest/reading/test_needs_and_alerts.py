import json

import pytest

from ingest.columnar import rows_of
from tests.reading import findings
from tests.support import run


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The pool was far too cold.", {"pool": True}),
        ("There is no lift, so we carried our bags up.", {"lift": False}),
        ("A kettle would have been nice.", {"kettle": False}),
        ("They let us bring our dog.", {"pets": True}),
        ("We could charge our electric car in the garage.", {"ev-charging": True}),
        ("Es gibt leider keinen Aufzug.", {"lift": False}),
        ("The front desk was busy.", {}),
        ("There are lots of good restaurants down the road.", {}),
    ],
)
def test_needs(starter, text, expected):
    assert {found.need: found.has for found in rows_of(findings(starter, text=text).needs)} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We found bed bugs in the mattress.", ["bed-bugs"]),
        ("My watch was stolen from our room.", ["theft"]),
        ("There was black mould in the shower.", ["mould"]),
        ("No bed bugs, thankfully.", []),
        ("At this price the room is a steal.", []),
    ],
)
def test_alerts(starter, text, expected):
    assert list(findings(starter, text=text).alerts.alert) == expected


def test_analyze_gives_needs_beside_opinions():
    answer = json.loads(run("analyze", stdin="Lovely staff. There is no gym.\n"))
    assert [(found["need"], found["has"], found["quote"]) for found in answer["needs"]] == [
        ("gym", False, "There is no gym")
    ]
    assert answer["opinions"][0]["quote"] == "Lovely staff"
