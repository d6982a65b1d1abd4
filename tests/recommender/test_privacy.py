import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.privacy.contacts import MASK, masked
from recommender.privacy.people import names_a_person


@pytest.mark.parametrize(
    "marked",
    [
        "Call me on <+44 7700 900456> today",
        "Over all good <0033199001234>",
        "Regards A Guest <07700900456>",
        "Their line is <020 7946 0123> and nobody answers",
        "Try <(212) 555-0147> or <212.555.0148>.",
        "Joignable au <01 99 00 12 34>",
        "The manager's mobile is <612 000 111>",
        "Phone <555-0147>",
        "请打<13800138000>找我",
        "電話は<０９０-１２３４-５６７８>です",  # noqa: RUF001
        "Write to <a.guest+stay@mail.example.co.uk>, please",
        "邮箱是<guest88@example.com>谢谢",
        "<guest [at] example [dot] org>",
        "<guest at example dot com>",
        "Write to <ann guest gmail com>",
        "Booking <5512003344> was lost",
        "No de reserva <930 000 111> a rate of 60",
        "Reservation number: <48213>",
        "Confirmation code <HM4X7ZQ2>.",
        "Buchungsnummer <1234.567.890>",
        "my account <6000 1111 2222 3333>",
    ],
)
def test_a_contact_detail_is_masked_letter_for_letter(marked):
    pieces = marked.replace(">", "<").split("<")
    assert masked("".join(pieces)) == "".join(
        MASK * len(piece) if odd % 2 else piece for odd, piece in enumerate(pieces)
    )


@pytest.mark.parametrize(
    "text",
    [
        "Breakfast is served 7 30 10 30 and we called at 07.00-10.30",
        "Our booking 17 12 2016 20 12 2016 was fine, as was the booking 2016-07-08",
        "Avoid rooms 551 552 553 and take buses 14 24 29 73 134",
        "I paid 1 163 61 instead of 1,107.61",
        "Harga Rp 1500000 or 1.250.000.000 VND",
        "The booking 150EUR, a booking for 2 in 2016",
        "We left at the dot of 7, and complained at booking dot com",
        "Dinner @ 7.30, and the Wi-Fi blocks Gmail",
    ],
)
def test_times_dates_prices_and_rooms_are_left(text):
    assert masked(text) == text


@given(st.text("0123456789 +-.@()abİ😀\n", max_size=80))
def test_masking_keeps_every_offset(text):
    assert all(shown in (written, MASK) for written, shown in zip(text, masked(text), strict=True))


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The receptionist Ottavia Brambilla was rude", "en"),
        ("Zbyszek made the best cocktails", "en"),
        ("Victoria at reception was lovely", "en"),
        ("Staff were great especially Mark", None),
        ("thanks to maria for the upgrade", "en"),
        ("A big hand for PEDRO", "en"),
        ("Mr Brown ignored us", "en"),
        ("Frau Keller an der Rezeption war sehr nett", "de"),
        ("Le personnel est adorable, surtout Maëlys", "fr"),
        ("Спасибо администратору Ирине", "ru"),
        ("前台王小姐非常热情", "zh"),
        ("フロントの佐藤さんが親切でした", "ja"),
    ],
)
def test_a_quote_that_names_a_person_is_known(text, language):
    assert names_a_person(text, language)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Friendly Staff who spoke English Will come again", "en"),
        ("Close to Victoria station and St Paul s Cathedral", "en"),
        ("A short walk to Malioboro and the Anne Frank house", "en"),
        ("The bill had a mark on it", "en"),
        ("Das Personal an der Rezeption war sehr freundlich", "de"),
        ("Ottima colazione vicino a Trastevere", "it"),
        ("スタッフさんがたくさん助けてくれた", "ja"),
    ],
)
def test_places_and_plain_words_are_no_people(text, language):
    assert not names_a_person(text, language)
