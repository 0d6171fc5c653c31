"""Analyse a paper's text, each part in its own language."""

from collections.abc import Iterable
from itertools import chain

from keywords.text.definitions import acronym_in, definitions_in
from keywords.text.detection import Part, parts_of
from keywords.text.english import ENGLISH
from keywords.text.language import Language, Phrase, Reading
from keywords.text.scripts import LATIN
from keywords.text.types import BREAK, Analysis, Text


def analyse(text: Text) -> Analysis:
    """
    >>> analyse(Text("Wading birds of the salt marshes")).phrases
    ['wade bird', 'salt marsh']
    >>> analyse(Text("基於神經網絡的機器翻譯")).spellings
    ['神經網絡', '機器翻譯']
    """
    fields = [text.title, text.abstract, *text.keywords]
    in_title, in_abstract, *in_keywords = parts_of(fields)
    title = [part.language.read(part.text) for part in in_title]
    keywords = [part.language.read_keyword(part.text) for parts in in_keywords for part in parts]
    abstract = [part.language.read(part.text) for part in in_abstract]
    headings = [phrases_of(title), phrases_of(keywords)]
    sentences = headings + [reading.phrases for reading in abstract]
    defined = long_forms(fields, list(chain(in_title, in_abstract, *in_keywords)))
    if defined:
        sentences = [with_long_forms(sentence, defined) for sentence in sentences]

    spellings = first_spellings(sentences)
    places: dict[str, int] = {}  # of each phrase, in order of appearance
    numbered = []
    for sentence in sentences:
        numbered.append([places.setdefault(phrase, len(places)) for phrase, _ in sentence])
    return Analysis(
        title_stems=joined(reading.stems for reading in title),
        other_stems=joined(reading.stems for reading in keywords + abstract),
        phrases=list(places),
        spellings=[spellings[phrase] for phrase in places],
        sentences=numbered,
        acronyms={short: places[long] for short, (long, _) in defined.items() if long in places},
    )


def analyse_all(texts: list[Text]) -> list[Analysis]:
    return [analyse(text) for text in texts]


def long_forms(fields: list[str], parts: list[Part]) -> dict[str, Phrase]:
    """The phrase that each acronym stands for, by its first definition."""
    defined: dict[str, Phrase] = {}
    for field in fields:
        for acronym, long in definitions_in(field):
            phrases = language_around(long, parts).read_keyword(long).phrases
            if not phrases:
                continue
            stems, spelling = phrases[0]
            if spelling == long:
                defined.setdefault(acronym, (stems, spelling))
    return defined


def language_around(long_form: str, parts: list[Part]) -> Language:
    for part in parts:
        if part.language.script == LATIN and long_form in part.text:
            return part.language
    return ENGLISH


def with_long_forms(sentence: list[Phrase], defined: dict[str, Phrase]) -> list[Phrase]:
    return [defined.get(acronym_in(spelling), (stems, spelling)) for stems, spelling in sentence]


def first_spellings(sentences: list[list[Phrase]]) -> dict[str, str]:
    """Titles are often capitalised throughout, so running text shows best how a phrase is
    written, and then the keywords."""
    title, keywords, *abstract = sentences
    spellings: dict[str, str] = {}
    for sentence in [*abstract, keywords, title]:
        for phrase, spelling in sentence:
            spellings.setdefault(phrase, spelling)
    return spellings


def phrases_of(readings: list[Reading]) -> list[Phrase]:
    return [phrase for reading in readings for phrase in reading.phrases]


def joined(streams: Iterable[str]) -> str:
    return f" {BREAK} ".join(streams)
