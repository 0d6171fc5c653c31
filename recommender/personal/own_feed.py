"""A signed-in reader's lists. Pages, the Atom feed and the digest all come here."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from keywords.numerics.matrices import Array, top
from recommender.corpus.matrices import Corpus
from recommender.feeds.algorithms.people_to_meet import Meeting, people_to_meet
from recommender.feeds.algorithms.rankings import Pick
from recommender.feeds.algorithms.reasons import ReasonKind
from recommender.feeds.algorithms.user_profile import (
    InterestProfile,
    UserProfile,
    is_muted,
    rank_for,
)
from recommender.feeds.recommendations import Recommendation, Wording
from recommender.models import Feedback, Interest, Reader
from recommender.personal.interests import papers_by_interest
from recommender.personal.library import library_profile
from recommender.personal.own_papers import Credit, credits_of
from recommender.published.current import OpenBuild
from scholars.models.papers import lead_of

LATEST = {Feedback.Kind.SAVED: 200, Feedback.Kind.OPENED: 30, Feedback.Kind.HIDDEN: 200}
MIN_LATELY = 50  # papers; with fewer in the newest year, the one before counts as new too
COMMUNITIES = 3


class OwnFeed:
    def __init__(self, served: OpenBuild, reader: Reader) -> None:
        self.served, self.build, self.reader = served, served.build, reader
        self.rows_of = self.build.corpus.papers.rows_of
        scholar = reader.profile
        self.person = self.build.corpus.people.find(scholar.pk) if scholar else None
        credits = credits_of(scholar)
        self.written = self.rows_of(credit.paper for credit in credits if not credit.advisor)
        self.roles = roles_of(credits)

        members = papers_by_interest(reader, set(self.roles))
        # One whose papers are all no longer theirs is set aside, unless they have retired it.
        emptied = {pk for pk, papers in members.items() if not papers}
        self.interests = [
            interest
            for interest in reader.interests.order_by("pk")
            if interest.pk not in emptied or interest.muted or interest.library_terms
        ]
        self.members = defaultdict(list, members)
        self.marked: dict[str, list[int]] = {kind: [] for kind in Feedback.Kind}
        for kind, pk in reader.feedback.order_by("-pk").values_list("kind", lead_of("paper")):
            self.marked[kind].append(pk)

    def latest(self, kind: Feedback.Kind) -> list[int]:
        return self.rows_of(self.marked[kind][: LATEST[kind]])

    def interest_profile(self, interests: list[Interest]) -> InterestProfile:
        find = self.build.corpus.papers.find
        papers = {
            row: self.roles.get(pk, ReasonKind.CLOSE_TO_CHOSEN)
            for interest in interests
            for pk in self.members[interest.pk]
            if (row := find(pk)) is not None
        }
        libraries = (library_profile(self.build, interest) for interest in interests)
        return InterestProfile(
            papers, next((terms for terms in libraries if terms is not None), None)
        )

    def chosen_in(self, interest: Interest) -> InterestProfile:
        """What they added to it themselves."""
        whole, role = self.interest_profile([interest]), ReasonKind.CLOSE_TO_CHOSEN
        return replace(whole, papers={row: r for row, r in whole.papers.items() if r is role})

    def user_profile(
        self, focus: Interest | None = None, without: Iterable[int] = ()
    ) -> UserProfile:
        active = [interest for interest in self.interests if not interest.muted]
        steering = [focus] if focus else active
        wanted, hidden = self.interest_profile(steering), self.latest(Feedback.Kind.HIDDEN)
        if not focus:
            opened = set(self.latest(Feedback.Kind.OPENED)).difference(hidden, self.written)
            saved = set(self.latest(Feedback.Kind.SAVED)).difference(self.written)
            papers = dict.fromkeys(opened, ReasonKind.CLOSE_TO_OPENED) | wanted.papers
            wanted = replace(
                wanted, papers=papers | dict.fromkeys(saved, ReasonKind.CLOSE_TO_SAVED)
            )
        in_library = [work for interest in self.interests for work in interest.library_works]
        chosen = [pk for papers in self.members.values() for pk in papers]
        judged = [*self.marked[Feedback.Kind.SAVED], *self.marked[Feedback.Kind.HIDDEN]]
        known = self.rows_of([*chosen, *judged, *without])
        muted = [interest for interest in self.interests if interest.muted and interest != focus]
        return UserProfile(
            person=self.person,
            wanted=wanted,
            muted=[self.interest_profile([interest]) for interest in muted],
            chosen=[self.chosen_in(interest) for interest in steering] if muted else [],
            written=self.written,
            known=known + np.flatnonzero(np.isin(self.build.corpus.titles, in_library)).tolist(),
            hidden=hidden,
        )

    def worded(self, picks: list[Pick]) -> list[Recommendation]:
        return Wording(self.served, picks).of(picks)

    def for_you(
        self, count: int, focus: Interest | None = None, without: Iterable[int] = ()
    ) -> list[Recommendation]:
        return self.personal(self.user_profile(focus, without), count, only_new=False)

    def new_lately(self, count: int, without: Iterable[int] = ()) -> list[Recommendation]:
        return self.personal(self.user_profile(None, without), count, only_new=True)

    def personal(
        self, user_profile: UserProfile, count: int, *, only_new: bool
    ) -> list[Recommendation]:
        def picks() -> list[Pick]:
            offered = newest(self.build.corpus) if only_new else True
            return rank_for(self.build, user_profile, count, offered).personal(count)

        if not user_profile.wanted:
            return []
        return self.worded(
            self.served.cached((self.reader.pk, user_profile, count, only_new), picks)
        )

    def from_communities(self, count: int) -> list[Recommendation]:
        """Their communities are those of the papers that stand for them now, so muting counts."""
        user_profile, topics = self.user_profile(), self.build.shown.topics
        if not user_profile.wanted:
            return []
        ranking = rank_for(self.build, user_profile, count)
        of_papers = topics.of_paper[list(user_profile.wanted.papers) or ranking.order(count)]
        own = top(np.bincount(of_papers[of_papers >= 0]), COMMUNITIES)
        picks = ranking.from_community(2 * count, ranking.order(count)[:count], own)
        muted = is_muted(self.build, user_profile, np.array([pick.paper for pick in picks], int))
        return self.worded(
            [pick for pick, out in zip(picks, muted, strict=True) if not out][:count]
        )

    def to_meet(self, count: int) -> list[Meeting]:
        user_profile = self.user_profile()
        if not user_profile.wanted:
            return []
        return people_to_meet(
            rank_for(self.build, user_profile, 0), self.rows_of(self.roles), count
        )


def roles_of(credits: list[Credit]) -> dict[int, ReasonKind]:
    """How reasons speak of each own paper. To have written one outranks having supervised it."""
    # An outside paper may be a namesake's: it is not offered, but says nothing about the reader.
    return {
        credit.paper: ReasonKind.CLOSE_TO_ADVISED if credit.advisor else ReasonKind.CLOSE_TO_OWN
        for credit in sorted(credits, reverse=True)
        if not credit.outside
    }


def newest(corpus: Corpus) -> Array:
    years = 0 if np.count_nonzero(corpus.ages == 0) >= MIN_LATELY else 1
    return (corpus.ages <= years) & (corpus.years > 0)
