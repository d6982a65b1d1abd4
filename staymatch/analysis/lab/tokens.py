"""Texts as tokens: stems or lemmas, without stop words but with negations, emoji, emoticons and ! ? € $."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import snowballstemmer
from spacy.util import get_lang_class

from ingest.fitting.terms.pretrained import spacy_tagger
from ingest.language_identifier import language_of
from recommender.domain.errors import UserError


@dataclass(frozen=True)
class Language:
    snowball_name: str
    kept_stop_words: str  # they carry or turn an opinion


LANGUAGES = {
    "en": Language(
        "english",
        "no not nor never none nothing nobody neither without cannot very too but only well less least "
        "enough again really however although though would could should even most much more just still",
    ),
    "it": Language(
        "italian",
        "non no né ne mai niente nulla nessuno nessuna nessun senza neanche nemmeno neppure molto troppo "
        "poco ma però solo bene male peggio meglio meno più abbastanza purtroppo grazie bravo peccato",
    ),
    "de": Language(
        "german", "nicht kein keine keinen keinem keiner nie niemals nichts ohne sehr zu aber nur gut leider"
    ),
    "es": Language("spanish", "no ni nunca nada nadie ninguno ninguna sin muy demasiado poco pero solo bien mal bueno"),
    "fr": Language("french", "ne pas non ni jamais rien aucun aucune sans très trop peu mais seulement bien"),
}
OTHER_LANGUAGE = "other"  # every word is kept, as it is written

_TOKEN = re.compile(
    r"""(?P<mark>(?<!\w)[:;=][-'^]?[)(DPp|\]\[](?!\w)|[:;]-?[)(]|<3|[!?€$]|[\u2600-\u27bf\U0001f300-\U0001faff])
    | [^\W_]+""",
    re.VERBOSE,
)
_CONTRACTION = re.compile(r"(?:\b(?:ca|wo|sha))?n['’]t\b|(?<=[a-z]n) t\b", re.I)
_STRETCH = re.compile(r"([^\W\d])\1{2,}")
_PARTS_OF_SPEECH = ("ADJ", "ADV", "INTJ", "NOUN", "NUM", "PROPN", "VERB")


@dataclass(frozen=True)
class Tokenizer:
    language: str = "en"
    form: str = "stems"  # or lemmas, or words
    parts_of_speech: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.language not in (*LANGUAGES, OTHER_LANGUAGE):
            known = "|".join([*LANGUAGES, OTHER_LANGUAGE])
            raise UserError(f"The lab does not know the language '{self.language}'. Give --language {known}.")
        if self.form == "lemmas" and self.language != "en":
            raise UserError("Lemmas and --pos are for English. Use stems for other languages.")
        if unknown := set(self.parts_of_speech) - set(_PARTS_OF_SPEECH):
            raise UserError(f"--pos does not know '{min(unknown)}'. Choose from {', '.join(_PARTS_OF_SPEECH)}.")

    def __call__(self, texts: Sequence[str]) -> list[list[str]]:
        if self.language == "en":
            texts = [_CONTRACTION.sub(" not", text) for text in texts]
        if self.form == "lemmas":
            return self._lemmas(texts)
        reduce = _reducer(self.language, self.form == "stems")
        return [
            [token for found in _TOKEN.finditer(text) if (token := found["mark"] or reduce(found[0]))] for text in texts
        ]

    def _lemmas(self, texts: Sequence[str]) -> list[list[str]]:
        reduce, kept = _reducer("en", False), LANGUAGES["en"].kept_stop_words.split()
        tokenised = []
        for document in spacy_tagger().pipe(map(squeeze, texts), batch_size=64):
            tagged = {token.idx: token for token in document}
            tokens = []
            for found in _TOKEN.finditer(document.text):
                if found["mark"]:
                    tokens.append(found[0])
                elif reduce(found[0]) and (token := tagged.get(found.start())):
                    is_wanted = not self.parts_of_speech or token.pos_ in self.parts_of_speech
                    if is_wanted or token.lower_ in kept:
                        tokens.append(token.lemma_.lower())
            tokenised.append(tokens)
        return tokenised


def likely_language(texts: Sequence[str]) -> str:
    found = language_of(texts)
    return found if found in LANGUAGES else OTHER_LANGUAGE


def squeeze(text: str) -> str:
    """Drop the extra letters of "fantasticooo". Inside a word two stay, as in "goood" and "bellllo"."""

    def shorter(run: re.Match[str]) -> str:
        ends_word = not text[run.end() : run.end() + 1].isalpha()
        return run[1] * (1 if ends_word and run[1].lower() not in "lsf" else 2)

    return _STRETCH.sub(shorter, text)


@cache
def _reducer(language: str, stems: bool) -> Callable[[str], str | None]:
    if language == OTHER_LANGUAGE:
        return lambda word: squeeze(word.lower())
    known = LANGUAGES[language]
    stop_words = get_lang_class(language).Defaults.stop_words - set(known.kept_stop_words.split())
    stemmer = snowballstemmer.stemmer(known.snowball_name)

    @lru_cache(maxsize=500_000)
    def reduce(word: str) -> str | None:
        word = squeeze(word.lower())
        if word in stop_words or (len(word) == 1 and not word.isdigit()):
            return None
        return str(stemmer.stemWord(word)) if stems else word

    return reduce
