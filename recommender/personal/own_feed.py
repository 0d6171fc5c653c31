"""A signed-in reader's lists. Pages, the Atom feed and the digest all come here."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from keywords.numerics.matrices import Array, top
from recommender.corpus.matrices import Corpus
from recommender.feeds.algorithms.community_lists import from_community
from recommender.feeds.algorithms.people_to_meet import Meeting, people_to_meet
from recommender.feeds.algorithms.rankings import Pick
from recommender.feeds.algorithms.reasons import ReasonKind
from recommender.feeds.algorithms.user_profile import (
    InterestProfile,
    UserProfile,
    is_muted,
    rank_for,
)
from recommender.feeds.wording import Recommendation, Wording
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
    """It only reads. Papers are placed in interests beforehand, by `own_papers`."""

    def __init__(self, served: OpenBuild, reader: Reader) -> None:
        self.served = served
        self.build = served.build
        self.reader = reader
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
        papers = {}
        for interest in interests:
            for pk in self.members[interest.pk]:
                row = self.build.corpus.papers.find(pk)
                if row is not None:
                    papers[row] = self.roles.get(pk, ReasonKind.CLOSE_TO_CHOSEN)
        for interest in interests:
            library = library_profile(self.build, interest)
            if library is not None:
                return InterestProfile(papers, library)
        return InterestProfile(papers)

    def chosen_in(self, interest: Interest) -> InterestProfile:
        """What they added to it themselves."""
        whole = self.interest_profile([interest])
        chosen: dict[int, ReasonKind] = {
            row: role for row, role in whole.papers.items() if role is ReasonKind.CLOSE_TO_CHOSEN
        }
        return replace(whole, papers=chosen)

    def user_profile(
        self, focus: Interest | None = None, without: Iterable[int] = ()
    ) -> UserProfile:
        """With a `focus`, that interest alone steers. `without` has pks of papers not to offer."""
        hidden = self.latest(Feedback.Kind.HIDDEN)
        if focus:
            steering = [focus]
            wanted = self.interest_profile(steering)
        else:
            steering = [interest for interest in self.interests if not interest.muted]
            wanted = self.with_feedback(self.interest_profile(steering), hidden)
        muted = [interest for interest in self.interests if interest.muted and interest != focus]
        return UserProfile(
            person=self.person,
            wanted=wanted,
            muted=[self.interest_profile([interest]) for interest in muted],
            chosen=[self.chosen_in(interest) for interest in steering] if muted else [],
            written=self.written,
            known=self.known(without),
            hidden=hidden,
        )

    def with_feedback(self, wanted: InterestProfile, hidden: list[int]) -> InterestProfile:
        """To have saved a paper outranks having it in an interest, which outranks opening it."""
        opened = set(self.latest(Feedback.Kind.OPENED)).difference(hidden, self.written)
        saved = set(self.latest(Feedback.Kind.SAVED)).difference(self.written)
        papers = dict.fromkeys(opened, ReasonKind.CLOSE_TO_OPENED)
        papers |= wanted.papers
        papers |= dict.fromkeys(saved, ReasonKind.CLOSE_TO_SAVED)
        return replace(wanted, papers=papers)

    def known(self, without: Iterable[int]) -> list[int]:
        """The rows of papers that are in their interests or library, or that they have judged."""
        in_interests = [pk for papers in self.members.values() for pk in papers]
        judged = [*self.marked[Feedback.Kind.SAVED], *self.marked[Feedback.Kind.HIDDEN]]
        titles = [work for interest in self.interests for work in interest.library_works]
        in_library = np.flatnonzero(np.isin(self.build.corpus.titles, titles)).tolist()
        return self.rows_of([*in_interests, *judged, *without]) + in_library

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
        question = (self.reader.pk, user_profile, count, only_new)
        return self.worded(self.served.cached(question, picks))

    def from_communities(self, count: int) -> list[Recommendation]:
        """Their communities are those of the papers that stand for them now, so muting counts."""
        user_profile = self.user_profile()
        if not user_profile.wanted:
            return []
        ranking = rank_for(self.build, user_profile, count)
        for_them = ranking.order(count)
        # Someone with a library alone has no papers here, so their list stands in.
        topics = self.build.shown.topics.of_paper[list(user_profile.wanted.papers) or for_them]
        own_topics = top(np.bincount(topics[topics >= 0]), COMMUNITIES)
        picks = from_community(ranking, 2 * count, for_them[:count], own_topics)
        muted = is_muted(self.build, user_profile, np.array([pick.paper for pick in picks], int))
        kept = [pick for pick, is_out in zip(picks, muted, strict=True) if not is_out]
        return self.worded(kept[:count])

    def to_meet(self, count: int) -> list[Meeting]:
        user_profile = self.user_profile()
        if not user_profile.wanted:
            return []
        ranking = rank_for(self.build, user_profile, 0)
        return people_to_meet(ranking, self.rows_of(self.roles), count)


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
