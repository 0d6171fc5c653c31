"""A signed-in reader's lists. Pages, the Atom feed and the digest all come here."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, Sparse, top
from recommender.corpus.matrices import Corpus
from recommender.feeds.algorithms.co_authors import both_lists
from recommender.feeds.algorithms.community_lists import from_community, main_topics
from recommender.feeds.algorithms.less_of import on_subject
from recommender.feeds.algorithms.people_to_meet import Meeting, people_to_meet
from recommender.feeds.algorithms.rankings import Pick
from recommender.feeds.algorithms.reasons import ReasonKind
from recommender.feeds.algorithms.user_profile import (
    InterestProfile,
    UserProfile,
    UserRanker,
    is_close,
    is_muted,
    rank_for,
)
from recommender.feeds.recommendations import worded
from recommender.feeds.wording import Recommendation
from recommender.models import Feedback, Interest, Reader
from recommender.personal.feedback import VERDICTS
from recommender.personal.interests import papers_by_interest
from recommender.personal.library import library_profile
from recommender.personal.own_papers import Credit, credits_of
from recommender.published.arrivals import arrived_between
from recommender.published.current import OpenBuild
from recommender.ranking.authors import By
from scholars.models.papers import lead_of

LATEST = {
    Feedback.Kind.SAVED: 200,
    Feedback.Kind.OPENED: 30,
    Feedback.Kind.HIDDEN: 200,
    Feedback.Kind.LESS: 100,
}
MIN_LATELY = 50  # papers; with fewer in the newest year, the one before counts as new too
NEW_CANDIDATES = 400  # of the papers that have arrived, the most like the reader's


class FrontPage(NamedTuple):
    strangers: list[Recommendation]
    co_authors: list[Recommendation]
    has_new_papers: bool


class NewFirst(NamedTuple):
    new: list[Recommendation]
    rest: list[Recommendation]

    @property
    def both(self) -> list[Recommendation]:
        return self.new + self.rest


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

    @cached_property
    def libraries(self) -> dict[int, Sparse | None]:
        """By interest, for that which holds one. It is None if it matches no paper here."""
        holders = (interest for interest in self.interests if interest.library_terms)
        return {interest.pk: library_profile(self.served, interest) for interest in holders}

    @property
    def unmatched(self) -> list[Interest]:
        """Those that hold a library which matches no paper here."""
        unmatched = {pk for pk, library in self.libraries.items() if library is None}
        return [interest for interest in self.interests if interest.pk in unmatched]

    def interest_profile(self, interests: list[Interest]) -> InterestProfile:
        papers = {}
        for interest in interests:
            for pk in self.members[interest.pk]:
                row = self.build.corpus.papers.find(pk)
                if row is not None:
                    papers[row] = self.roles.get(pk, ReasonKind.CLOSE_TO_CHOSEN)
        for interest in interests:
            library = self.libraries.get(interest.pk)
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
            less_of=self.latest(Feedback.Kind.LESS),
        )

    def with_feedback(self, wanted: InterestProfile, hidden: list[int]) -> InterestProfile:
        """To have saved a paper outranks having it in an interest, which outranks opening it."""
        unwanted = hidden + self.latest(Feedback.Kind.LESS)
        opened = set(self.latest(Feedback.Kind.OPENED)).difference(unwanted, self.written)
        saved = set(self.latest(Feedback.Kind.SAVED)).difference(self.written)
        papers = dict.fromkeys(opened, ReasonKind.CLOSE_TO_OPENED)
        papers |= wanted.papers
        papers |= dict.fromkeys(saved, ReasonKind.CLOSE_TO_SAVED)
        return replace(wanted, papers=papers)

    def known(self, without: Iterable[int]) -> list[int]:
        """The rows of papers that are in their interests or library, or that they have judged."""
        in_interests = [pk for papers in self.members.values() for pk in papers]
        judged = [pk for verdict in VERDICTS for pk in self.marked[verdict]]
        titles = [work for interest in self.interests for work in interest.library_works]
        in_library = np.flatnonzero(np.isin(self.build.corpus.titles, titles)).tolist()
        return self.rows_of([*in_interests, *judged, *without]) + in_library

    def listed(
        self, question: object, user_profile: UserProfile, picks: Callable[[], list[Pick]]
    ) -> list[Recommendation]:
        if not user_profile.wanted:
            return []
        [feed] = worded(self.served, [self.served.cached((question, user_profile), picks)])
        return feed

    def for_you(
        self,
        count: int,
        focus: Interest | None = None,
        without: Iterable[int] = (),
        by: By = By.ANYONE,
    ) -> list[Recommendation]:
        user_profile = self.user_profile(focus, without)

        def picks() -> list[Pick]:
            return rank_for(self.build, user_profile, count, by).personal(count)

        return self.listed(("for you", count, by), user_profile, picks)

    def front_page(
        self,
        count: int,
        co_author_count: int,
        focus: Interest | None = None,
        without: Iterable[int] = (),
        since: datetime | None = None,
    ) -> FrontPage:
        """Both lists from one ranking, and whether `new_since` would have anything."""
        user_profile = self.user_profile(focus, without)
        if not user_profile.wanted:
            return FrontPage([], [], False)

        def picks() -> tuple[list[list[Pick]], bool]:
            ranker = UserRanker(self.build, user_profile)
            ranking = ranker.rank(count, By.STRANGERS)
            lists = both_lists(ranking, ranker.co_authors(ranking), count, co_author_count)
            # A bare work is not counted, as it is ranked only if a paper near the reader cites it.
            is_bare = self.build.corpus.bare[self.new_papers(ranker, since) if since else []]
            return lists, not is_bare.all()

        question = ("front page", count, co_author_count, since, user_profile)
        lists, has_new_papers = self.served.cached(question, picks)
        strangers, co_authors = worded(self.served, lists)
        return FrontPage(strangers, co_authors, has_new_papers)

    def new_first(
        self, since: datetime, new_count: int, count: int, without: list[int]
    ) -> NewFirst:
        """For the digest and the Atom feed. Co-authors' older papers get only the places left."""
        new = self.new_since(since, new_count, without)
        taken = without + [paper.pk for paper in new]
        strangers, co_authors, _ = self.front_page(count - len(new), 0, without=taken)
        return NewFirst(new, (strangers + co_authors)[: count - len(new)])

    def recent(self, count: int, by: By = By.ANYONE) -> list[Recommendation]:
        """The best papers of the newest year, whenever they arrived."""
        user_profile = self.user_profile()

        def picks() -> list[Pick]:
            ranker = UserRanker(self.build, user_profile, newest(self.build.corpus))
            return ranker.rank(count, by).personal(count)

        return self.listed(("recent", count, by), user_profile, picks)

    def new_since(
        self, since: datetime, count: int, without: Iterable[int] = (), by: By = By.ANYONE
    ) -> list[Recommendation]:
        """The best of the recent papers that builds have brought after that time."""
        user_profile = self.user_profile(None, without)

        def picks() -> list[Pick]:
            rows = self.new_papers(UserRanker(self.build, user_profile), since)
            if not len(rows):
                return []
            offered = np.zeros(len(self.build.corpus.papers), bool)
            offered[rows] = True
            return UserRanker(self.build, user_profile, offered).rank(count, by).personal(count)

        return self.listed(("new", since, count, by), user_profile, picks)

    def new_papers(self, ranker: UserRanker, since: datetime) -> Array:
        """The rows of those that concern the reader. In a quiet week the best of the new papers
        may be on any subject, so it is not enough to rank them."""
        build, user_profile = self.build, ranker.user_profile
        rows = np.array(self.rows_of(arrived_between(since, self.served.published)), int)
        if not len(rows):
            return rows
        rows = rows[ranker.unknown[rows]]
        if len(rows) > NEW_CANDIDATES:
            rows = rows[top(ranker.readers.own_likeness[0, rows], NEW_CANDIDATES)]
        rows = rows[is_close(build, user_profile.wanted, rows)]
        return rows[~self.is_unwanted(user_profile, rows)]

    def is_unwanted(self, user_profile: UserProfile, rows: Array) -> Array:
        """Muted or lowered. In a short list, to be last would be no lower."""
        is_lowered = on_subject(self.build, user_profile.less_of, rows) == 1
        return is_lowered | is_muted(self.build, user_profile, rows)

    def from_communities(self, count: int, by: By = By.ANYONE) -> list[Recommendation]:
        """Their communities are those of the papers that stand for them now, so muting counts."""
        user_profile = self.user_profile()

        def picks() -> list[Pick]:
            wanted = user_profile.wanted
            own_topics = main_topics(self.build, list(wanted.papers), wanted.library)
            ranker = UserRanker(self.build, user_profile)
            ranking = ranker.rank(count, by)
            allowed = ranker.unknown & np.ravel(ranker.readers.papers_by(by))
            for_them = ranking.order(count)
            found = from_community(
                replace(ranking, allowed=allowed), 2 * count, for_them, own_topics
            )
            unwanted = self.is_unwanted(user_profile, np.array([pick.paper for pick in found], int))
            return [pick for pick, is_out in zip(found, unwanted, strict=True) if not is_out][
                :count
            ]

        return self.listed(("communities", count, by), user_profile, picks)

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
