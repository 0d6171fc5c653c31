"""Reading lists in words: the build's picks, joined to what the database says now.

A paper that was hidden or retracted after the build is dropped here, with any reason naming it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from string import Formatter
from typing import NamedTuple

from keywords.runtime.batches import batched
from recommender.feeds.algorithms.rankings import Pick, rankings
from recommender.feeds.algorithms.reasons import Reason
from recommender.published.current import OpenBuild
from scholars.models import Paper, Scholar
from scholars.models.papers import is_recommendable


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


def reading_lists(
    served: OpenBuild,
    scholar_pks: list[int],
    count: int,
    *,
    method: str = "default",
    since: int | None = None,
    community: bool = False,
) -> Iterator[list[Recommendation]]:
    """One list for each scholar, in order. It is empty for one whom the build does not know."""
    for batch in batched(map(served.build.corpus.people.find, scholar_pks), 200):
        people = [row for row in batch if row is not None]
        picks = {
            person: ranking.from_community(count, without=ranking.order(count)[:count])
            if community
            else ranking.personal(count)
            for person, ranking in zip(
                people, rankings(served.build, people, count, method, since), strict=True
            )
        }
        wording = Wording(served, [pick for own in picks.values() for pick in own], method)
        yield from ([] if row is None else wording.of(picks[row]) for row in batch)


def personal_and_community(
    served: OpenBuild, person: int, personal_count: int, community_count: int
) -> tuple[list[Recommendation], list[Recommendation]]:
    def picks() -> tuple[list[Pick], list[Pick]]:
        [ranking] = rankings(served.build, [person], personal_count)
        own = ranking.personal(personal_count)
        return own, ranking.from_community(community_count, without=[pick.paper for pick in own])

    personal, community = served.cached(("lists", person, personal_count, community_count), picks)
    wording = Wording(served, personal + community, "default")
    return wording.of(personal), wording.of(community)


class Wording:
    def __init__(self, served: OpenBuild, picks: list[Pick], method: str) -> None:
        self.served, self.method = served, method
        self.corpus = served.build.corpus
        reasons = [reason for pick in picks for reason in pick.reasons]
        papers = known([pick.paper for pick in picks] + [reason.paper for reason in reasons])
        people = known(row for reason in reasons for row in (reason.person, reason.via))
        self.titles: dict[int, str] = {}
        self.recommendable: set[int] = set()
        self.names: dict[int, str] = {}
        for pks in batched(self.corpus.papers.keys(papers)):
            visible = Paper.objects.visible().filter(pk__in=pks)
            rows = visible.annotate(may_offer=is_recommendable())
            for pk, title, may_offer in rows.values_list("pk", "title", "may_offer"):
                self.titles[pk] = title
                if may_offer:
                    self.recommendable.add(pk)
        for pks in batched(self.corpus.people.keys(people)):
            self.names.update(
                Scholar.objects.researchers().filter(pk__in=pks).values_list("pk", "name")
            )

    def of(self, picks: list[Pick]) -> list[Recommendation]:
        result = []
        for pick in picks:
            pk = int(self.corpus.papers.pks[pick.paper])
            reasons = [words for reason in pick.reasons if (words := self.sentence(reason))]
            if reasons and pk in self.recommendable:
                result.append(Recommendation(pk, self.titles[pk], pick.score, reasons))
        return result

    def sentence(self, reason: Reason) -> list[Words]:
        pieces = []
        for literal, slot, _, _ in Formatter().parse(reason.kind.value):
            pieces.append(Words(literal))
            if slot:
                if not (filled := self.fill(slot, reason)):
                    return []
                pieces += filled
        return pieces

    def fill(self, slot: str, reason: Reason) -> list[Words]:
        """Nothing, if what it names is no longer shown."""
        if slot == "phrases":
            pieces: list[Words] = []
            for left, phrase in zip(range(len(reason.phrases), 0, -1), reason.phrases, strict=True):
                pieces += [Words(" and " if left == 1 else ", ")] * bool(pieces)
                pieces += quoted(self.served.build.spellings[phrase], "phrase")
            return pieces
        row = getattr(reason, slot)
        if slot == "paper":
            pk = int(self.corpus.papers.pks[row])
            return quoted(self.titles[pk], "paper", pk) if pk in self.titles else []
        if slot in ("person", "via"):
            pk = int(self.corpus.people.pks[row])
            return [Words(self.names[pk], "researcher", pk)] if pk in self.names else []
        if self.method != "default":
            label = self.served.build.topic_phrases(row, 1, self.method)
            return quoted(label[0], "phrase") if label else []
        return quoted(self.served.tree.topics.labels[row], "topic", self.served.topic_ids[row])


def quoted(text: str, kind: str, pk: int | None = None) -> list[Words]:
    """The marks stay outside, or right-to-left text would turn them round."""
    return [Words("“"), Words(text, kind, pk), Words("”")]


def known(rows: Iterable[int | None]) -> set[int]:
    return {row for row in rows if row is not None}


def with_papers(feed: list[Recommendation]) -> list[tuple[Paper, Recommendation]]:
    papers = Paper.objects.in_order([recommendation.pk for recommendation in feed])
    return list(zip(papers, feed, strict=True))
