import random

import pytest

from recommender.domain import verdicts
from recommender.domain.scores import Share
from recommender.owner.periods import BEFORE, RECENT, YEAR_AGO, periods_of
from recommender.owner.score_gaps import score_gaps
from recommender.owner.things import thing_book


@pytest.mark.parametrize(
    ("clause", "aspect", "things"),
    [
        ("The water pressure in our shower was feeble", "bathroom", {"shower-pressure"}),
        ("We had to hand in the key at reception every time", "checkin", {"handing-in-key"}),
        ("Keycards didn t work", "room", {"keys"}),
        ("Our room was TINY", "space", {"small-rooms"}),
        ("The breakfast room is small", "breakfast", {"breakfast-crowds"}),
        ("The bathroom was small", "space", {"small-bathroom"}),
        ("Traffic all night long", "quiet", {"street-noise"}),
        ("Traffic made us late", "location", set()),
        ("No free Wi-Fi", "wifi", {"paid-wifi"}),
        ("Das WLAN war langsam", "wifi", {"poor-wifi"}),
        ("The room was awful", "room", set()),
    ],
)
def test_a_complaint_is_sorted_by_its_thing(clause, aspect, things):
    assert {thing.id for thing in thing_book().things_in(clause, frozenset({aspect}))} == things


def test_a_thing_is_not_blamed_for_what_its_guests_also_disliked():
    chance = random.Random(0)
    rude, kettle = set(range(200)), set(range(100, 300))
    scores = {guest: 9 - 2 * (guest in rude) + chance.gauss(0, 1) for guest in range(1000)}
    gaps = score_gaps(scores, {"rude": rude, "kettle": kettle})
    assert gaps["rude"].points == pytest.approx(2, abs=gaps["rude"].margin)
    assert gaps["kettle"].points == pytest.approx(0, abs=0.2)  # though its guests' mean is 0.75 below the others'
    assert [verdicts.is_a_score_gap(*gap) for gap in gaps.values()] == [True, False]


@pytest.mark.parametrize(
    ("now", "before", "year_ago", "direction"),
    [
        ((30, 100), (10, 200), (5, 100), 1),
        ((2, 100), (40, 200), (20, 100), -1),
        ((30, 100), (30, 200), (28, 100), None),  # as every summer
        ((5, 100), (0, 100), (0, 0), None),  # within chance
        ((4, 20), (0, 2000), (0, 0), None),  # no pattern
        ((10, 10), (0, 200), (0, 0), None),  # too few reviews
    ],
)
def test_a_change_is_claimed_only_on_evidence(now, before, year_ago, direction):
    assert verdicts.change(Share(*now), Share(*before), Share(*year_ago)) == direction


def test_a_stray_date_does_not_move_the_last_two_quarters():
    august = 2024 * 12 + 7
    periods = periods_of([august] * 10 + [august + 120])
    assert periods[RECENT] == range(august - 4, august + 1)
    assert (periods[BEFORE], periods[YEAR_AGO]) == (range(august - 16, august - 4), range(august - 16, august - 11))
