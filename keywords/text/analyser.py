"""Analyse a paper's text, each part in its own language."""

from collections.abc import Iterable
from itertools import chain

from keywords.text.definitions import acronym_in, definitions_in
from keywords.text.detection import Part, parts_of
from keywords.text.english import ENGLISH
from keywords.text.language import Phrase, Reading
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
    found = [phrases_of(title), phrases_of(keywords), *(reading.phrases for reading in abstract)]
    if defined := long_forms(fields, list(chain(in_title, in_abstract, *in_keywords))):
        found = [[defined.get(acronym_in(phrase[1]), phrase) for phrase in s] for s in found]

    spellings: dict[str, str] = {}
    # Titles are often capitalised throughout, so running text shows best how a phrase is written.
    for sentence in [*found[2:], *found[1::-1]]:
        for phrase, spelling in sentence:
            spellings.setdefault(phrase, spelling)
    places: dict[str, int] = {}
    sentences = [[places.setdefault(phrase, len(places)) for phrase, _ in s] for s in found]
    return Analysis(
        title_stems=joined(reading.stems for reading in title),
        other_stems=joined(reading.stems for reading in keywords + abstract),
        phrases=list(places),
        spellings=[spellings[phrase] for phrase in places],
        sentences=sentences,
        acronyms={short: places[long] for short, (long, _) in defined.items() if long in places},
    )


def analyse_all(texts: list[Text]) -> list[Analysis]:
    return [analyse(text) for text in texts]


def long_forms(fields: list[str], parts: list[Part]) -> dict[str, Phrase]:
    """The phrase that each acronym stands for, by its first definition."""
    defined: dict[str, Phrase] = {}
    for acronym, long in chain(*map(definitions_in, fields)):
        languages = (p.language for p in parts if p.language.script == LATIN and long in p.text)
        phrases = next(languages, ENGLISH).read_keyword(long).phrases
        if phrases and phrases[0][1] == long:
            defined.setdefault(acronym, phrases[0])
    return defined


def phrases_of(readings: list[Reading]) -> list[Phrase]:
    return [phrase for reading in readings for phrase in reading.phrases]


def joined(streams: Iterable[str]) -> str:
    return f" {BREAK} ".join(streams)
