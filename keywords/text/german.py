"""German, whose capitals show its nouns."""

from collections.abc import Iterator, Sequence

from keywords.text.language import Word, runs
from keywords.text.snowball import Snowball

ADJECTIVE_ENDINGS = ("e", "em", "en", "er", "es")


class German(Snowball):
    capitalises_nouns = True

    def chunks(self, text: str, words: Sequence[Word]) -> Iterator[Sequence[Word]]:
        """Each noun, with the adjective before it and whatever hyphens tie to it."""
        for run in runs(words):
            start = 0
            for place, word in enumerate(run):
                written = text[word.start : word.end]
                is_last = place == len(run) - 1
                if not is_last and text[word.end : run[place + 1].start] == "-":
                    continue
                opens_sentence = word == words[0] and not is_last
                if written.endswith(ADJECTIVE_ENDINGS) and (written.islower() or opens_sentence):
                    start = place
                    continue
                if written[0].isupper() and len(written) > 1 and word.stem not in self.boilerplate:
                    yield run[start : place + 1]
                start = place + 1


GERMAN = German(
    "german",
    letters="äöüß",
    stop_words="""
        allerdings daneben dagegen eher obwohl trotz anhand aufgrund außerdem beide beiden beim
        bereits bisher bzw dabei dafür daraus darauf darin darüber davon deren ebenfalls ebenso
        etwa gibt hierbei hierfür hierzu hinaus immer innerhalb insbesondere jedoch jeweils konnte
        konnten lassen lässt mehr mehrere mittels neben neue neuen neuer schließlich schon seit
        somit sowohl verschiedene verschiedenen verschiedener vorliegende vorliegenden worden wurde
        wurden zudem zunächst zwei drei
    """,
    boilerplate="""
        ansatz arbeit aspekt autor band basis bedeutung beispiel beitrag bereich bericht buch
        dissertation einfluss einführung ergebnis fall frage grundlage hilfe jahr kapitel
        möglichkeit rahmen rolle studie teil thema überblick untersuchung vergleich ziel
    """,
)
