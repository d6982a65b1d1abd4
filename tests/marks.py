"""The wish reader's marks, written out as in its examples, for tests of what is made of them."""

from dataclasses import replace

from recommender.language.words import split_words
from recommender.wishes.marks import SURE, Mark, MarkedRequest, MarkedWord, Strength
from training.wishes.markup import parse, text_of


def marked(line, doubtful=()):
    stretches, marks, start = parse(line), [], 0
    for stretch in stretches:
        if stretch.tag:
            mark = Mark(stretch.tag, start, start + len(stretch.text), 0.9, stretch.strength)
            marks.append(replace(mark, confidence=SURE - 0.1) if stretch.text in doubtful else mark)
        start += len(stretch.text)
    words = split_words([text_of(stretches)])
    spans = zip(words.written, words.start, words.end, strict=True)
    return MarkedRequest(text_of(stretches), [MarkedWord(*span, Strength.WANTED) for span in spans], marks)
