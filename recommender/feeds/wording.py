"""Picks in words: the build's rows, joined to what the database says now.

A paper that was hidden or retracted after the build is dropped here, with any reason naming it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from string import Formatter
from typing import NamedTuple

from keywords.runtime.batches import batched
from recommender.corpus.methods import CLASSIC
from recommender.feeds.algorithms.rankings import Pick
from recommender.feeds.algorithms.reasons import Reason
from recommender.published.current import OpenBuild
from scholars.models import Paper, Scholar
from scholars.models.papers import is_recommendable

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Words(NamedTuple):
    """A piece of a reason: plain, a "phrase", or a "paper", "researcher" or "topic" with a pk."""

    text: str
    kind: str = ""
    pk: int | None = None


@dataclass(frozen=True)
class Recommendation:
    pk: int
    title: str
    score: float
    reasons: list[list[Words]]

    @property
    def sentences(self) -> list[str]:
        return ["".join(words.text for words in reason) for reason in self.reasons]


class Wording:
    """Puts picks into words. It reads all the titles and names that they need at the start."""

    def __init__(self, served: OpenBuild, picks: list[Pick]) -> None:
        self.served = served
        self.corpus = served.build.corpus
        self.titles: dict[int, str] = {}
        self.recommendable: set[int] = set()
        self.names: dict[int, str] = {}
        reasons = [reason for pick in picks for reason in pick.reasons]
        self.read_titles([pick.paper for pick in picks] + [reason.paper for reason in reasons])
        self.read_names([reason.person for reason in reasons] + [reason.via for reason in reasons])

    def read_titles(self, rows: Iterable[int | None]) -> None:
        for pks in batched(self.corpus.papers.keys(distinct(rows))):
            papers = Paper.objects.visible().filter(pk__in=pks)
            papers = papers.annotate(may_offer=is_recommendable())
            for pk, title, may_offer in papers.values_list("pk", "title", "may_offer"):
                self.titles[pk] = title
                if may_offer:
                    self.recommendable.add(pk)

    def read_names(self, rows: Iterable[int | None]) -> None:
        for pks in batched(self.corpus.people.keys(distinct(rows))):
            people = Scholar.objects.researchers().filter(pk__in=pks)
            self.names.update(people.values_list("pk", "name"))

    def of(self, picks: list[Pick]) -> list[Recommendation]:
        result = []
        for pick in picks:
            pk = int(self.corpus.papers.pks[pick.paper])
            sentences = [self.sentence(reason) for reason in pick.reasons]
            reasons = [sentence for sentence in sentences if sentence]
            if reasons and pk in self.recommendable:
                result.append(Recommendation(pk, self.titles[pk], pick.score, reasons))
        return result

    def sentence(self, reason: Reason) -> list[Words]:
        """Nothing, if it names anything that is no longer shown."""
        pieces = []
        for literal, slot, _, _ in Formatter().parse(reason.kind.value):
            pieces.append(Words(literal))
            if slot:
                filling = self.fill(slot, reason)
                if not filling:
                    return []
                pieces += filling
        return pieces

    def fill(self, slot: str, reason: Reason) -> list[Words]:
        if slot == "phrases":
            return self.phrases(reason.phrases)
        if slot == "number":
            return [Words(in_words(reason.number))]
        row = getattr(reason, slot)
        if slot == "paper":
            return self.paper(row)
        if slot in ("person", "via"):
            return self.person(row)
        return self.topic(row)

    def phrases(self, rows: tuple[int, ...]) -> list[Words]:
        pieces = []
        for place, row in enumerate(rows):
            if place:
                pieces.append(Words(" and " if place == len(rows) - 1 else ", "))
            pieces += quoted(self.served.build.spellings[row], "phrase")
        return pieces

    def paper(self, row: int) -> list[Words]:
        pk = int(self.corpus.papers.pks[row])
        return quoted(self.titles[pk], "paper", pk) if pk in self.titles else []

    def person(self, row: int) -> list[Words]:
        pk = int(self.corpus.people.pks[row])
        return [Words(self.names[pk], "researcher", pk)] if pk in self.names else []

    def topic(self, row: int) -> list[Words]:
        return quoted(self.served.tree.topics.labels[row], "topic", self.served.topic_ids[row])


class ClassicWording(Wording):
    def topic(self, row: int) -> list[Words]:
        """Its topics have neither labels nor pages, so each goes by its heaviest phrase."""
        phrases = self.served.build.topic_phrases(row, 1, CLASSIC)
        return quoted(phrases[0], "phrase") if phrases else []


def in_words(number: int) -> str:
    """
    >>> in_words(4), in_words(1200)
    ('four', '1,200')
    """
    return NUMBERS[number] if number < len(NUMBERS) else f"{number:,}"


def quoted(text: str, kind: str, pk: int | None = None) -> list[Words]:
    """The marks stay outside, or right-to-left text would turn them round."""
    return [Words("“"), Words(text, kind, pk), Words("”")]


def distinct(rows: Iterable[int | None]) -> set[int]:
    return {row for row in rows if row is not None}
