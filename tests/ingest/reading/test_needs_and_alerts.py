import json

import pytest

from ingest.columnar import rows_of
from ingest.scoring.alerts import SURE
from tests.reading import findings, known_failure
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


@pytest.mark.parametrize(
    ("alert", "clause", "is_report"),
    [
        ("bed-bugs", "We were bitten by bedbugs", True),
        ("bed-bugs", "No bed bugs, thankfully", False),
        ("bed-bugs", "We didn't see any bed bugs", False),
        ("bed-bugs", "I read of bed bugs in a review", False),
        ("bed-bugs", "Bites, maybe from bed bugs", False),
        ("bed-bugs", "The bed squeaked", False),
        ("theft", "My watch was stolen from the room", True),
        ("theft", "Some cash went missing from the safe", True),
        ("theft", "The bath mat went missing", False),
        ("theft", "Luckily nothing was stolen", False),
        ("theft", "Our bags could have been stolen", False),
        ("theft", "At that rate I felt robbed", False),
        ("theft", "They stole my deposit", False),
        ("theft", "My wallet was stolen on the metro", False),
        ("pests", "A mouse ran across the floor", True),
        ("pests", "There were bed bugs", False),
        ("mould", "Black mould in the shower", True),
        known_failure("mould", "The bread was mouldy", False),
        known_failure("building-works", "Drilling from eight in the morning", True),
        ("building-works", "The place needs renovation", False),
    ],
)
def test_a_sure_report_is_one_that_the_guest_means(starter, alert, clause, is_report):
    found = rows_of(findings(starter, text=clause).alerts)
    assert (alert in {report.alert for report in found if report.confidence >= SURE}) == is_report
