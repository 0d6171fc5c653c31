"""The evidence that two groups of mentions are one person, for many pairs at once."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import (
    Array,
    Sparse,
    binary,
    column_counts,
    incidence,
    reciprocal,
    row_sums,
    scale_columns,
    scale_rows,
    unit_rows,
    unit_vectors,
    without_diagonal,
)
from scholars.identity.algorithms.context import Context
from scholars.identity.algorithms.mentions import STAFF_LIST, Group, Groups
from scholars.identity.algorithms.rarity import Rarity
from scholars.records.spelling import Match, Spelling, match

# In a larger block, only groups with a co-author in common are compared.
MAX_GROUPS_A_BLOCK = 500
MAX_GROUPS_A_CO_AUTHOR = 60
RARE = 0.01  # expected namesakes
PAIRS_AT_ONCE = 50_000


def dots(left: Sparse, right: Sparse, pairs: Array) -> Array:
    """For each pair, the dot product of its first's row in `left` and its second's in `right`."""
    chunks = np.array_split(pairs, len(pairs) // PAIRS_AT_ONCE + 1)
    return np.concatenate([row_sums(left[c[:, 0]] * right[c[:, 1]]) for c in chunks])


def pairs_sharing_a_column(matrix: Sparse, limit: int) -> Array:
    """All pairs of a column's rows; past the limit, only each row with the next."""
    columns = matrix.tocsc()
    sizes = np.diff(columns.indptr)
    small = scale_columns(matrix, sizes <= limit)
    together = sparse.triu(small @ small.T, k=1)
    column = np.repeat(np.arange(len(sizes)), sizes)
    chained = np.flatnonzero((column[:-1] == column[1:]) & (sizes[column[1:]] > limit))
    firsts = np.concatenate([together.row, columns.indices[chained]])
    seconds = np.concatenate([together.col, columns.indices[chained + 1]])
    return np.column_stack([firsts, seconds])


class Round:
    """The groups as they stand, each a row."""

    def __init__(self, context: Context, groups: Groups) -> None:
        self.context = context
        self.roots, rows = np.unique(np.array(groups.roots())[context.counted], return_inverse=True)
        self.groups = [groups.by_root[root] for root in self.roots.tolist()]
        shape = (len(self.roots), len(context.mentions))
        self.mentions = incidence(np.column_stack([rows, context.counted]), shape)
        self.papers = self.mentions @ context.papers
        self.names = binary(self.mentions @ context.names)
        written_with = self.papers @ context.bylines
        self.co_authors = written_with - written_with.multiply(self.names)
        if context.in_question is None:
            self.is_asked = np.ones(len(self.roots), bool)
        else:
            self.is_asked = np.isin(self.roots, [groups.root(row) for row in context.in_question])

    @cached_property
    def rarity(self) -> Rarity:
        return Rarity(group.spelling.readings[0] for group in self.groups)

    @cached_property
    def open_blocks(self) -> list[list[int]]:
        blocks: dict[str, list[int]] = defaultdict(list)
        for row, group in enumerate(self.groups):
            if not group.organisation:
                for block in group.spelling.blocks:
                    blocks[block].append(row)
        return [rows for rows in blocks.values() if self.has_open_question(rows)]

    def candidates(self, *, co_authored_only: bool) -> Array:
        """Pairs of rows whose names could match."""
        members = [(row, block) for block, rows in enumerate(self.open_blocks) for row in rows]
        rows, block = np.array(members).T
        theirs = self.co_authors[rows].tocoo()
        # One number for each block and co-author that occur together.
        keys = block[theirs.row] * np.int64(theirs.shape[1]) + theirs.col
        distinct, key = np.unique(keys, return_inverse=True)
        by_co_author = incidence(
            np.column_stack([rows[theirs.row], key]), (len(self.groups), len(distinct))
        )
        sharing = [pairs_sharing_a_column(by_co_author, MAX_GROUPS_A_CO_AUTHOR)]
        if not co_authored_only:
            by_block = incidence(members, (len(self.groups), len(self.open_blocks)))
            sharing.append(pairs_sharing_a_column(by_block, MAX_GROUPS_A_BLOCK))
        pairs = incidence(np.concatenate(sharing), (len(self.groups), len(self.groups))).tocoo()
        found = np.column_stack([pairs.row, pairs.col])
        return found[self.is_asked[found].any(axis=1)]

    def has_open_question(self, rows: list[int]) -> bool:
        """Not where one source has given everyone in the block an id."""
        if len(rows) < 2 or not self.is_asked[rows].any():
            return False
        return not set.intersection(*(set(self.groups[row].ids) for row in rows))

    def of_each(self, pairs: Array, fact: Callable[[Group], object]) -> Array:
        """A fact about both sides of each pair, found once for a group."""
        rows, places = np.unique(pairs, return_inverse=True)
        return np.array([fact(self.groups[row]) for row in rows.tolist()])[places]

    def name_matches(self, pairs: Array) -> Array:
        """How well each pair's names match. Two spellings are compared once."""
        numbers: dict[Spelling, int] = {}
        sides = self.of_each(pairs, lambda group: numbers.setdefault(group.spelling, len(numbers)))
        spellings = list(numbers)
        codes = sides[:, 0] * len(spellings) + sides[:, 1]
        distinct, places = np.unique(codes, return_inverse=True)
        matches = []
        for code in distinct.tolist():
            first, second = divmod(code, len(spellings))
            matches.append(match(spellings[first], spellings[second]))
        return np.array(matches, int)[places]

    def evidence(self, pairs: Array) -> tuple[Array, dict[str, Array]]:
        """The pairs whose names match, and each kind of evidence about them."""
        matches = self.name_matches(pairs)
        matching = matches > Match.NONE
        pairs, matches = pairs[matching], matches[matching]
        if not len(pairs):
            return pairs, {}
        context = self.context
        sizes = row_sums(self.mentions)[pairs]
        is_paired = np.bincount(pairs.ravel(), minlength=len(self.groups)) > 0
        papers = scale_rows(self.papers, is_paired)
        wording = context.wording_of(np.unique(papers.indices))
        papers = papers[:, wording.papers]
        words, venues = (unit_rows(papers @ m) for m in (wording.words, wording.venues))
        places = unit_rows(self.mentions @ context.affiliations)
        both_placed = (np.diff(places.indptr) > 0)[pairs].all(axis=1)
        same_place = dots(places, places, pairs)
        namesakes = np.array([self.rarity.namesakes(g.spelling.readings[0]) for g in self.groups])
        listed = self.of_each(pairs, lambda group: (STAFF_LIST, False) in group.places)
        in_full = self.of_each(pairs, lambda group: group.spelling.readings[0].is_full)
        name_words = self.of_each(pairs, lambda group: group.spelling.words)
        reordered = (matches == Match.LOOSE) & (name_words[:, 0] == name_words[:, 1])
        latent = unit_vectors(papers @ wording.latent)
        # The share of each side's mentions that open a byline, and that close one.
        opens, closes = context.byline_ends.T
        first = (self.mentions @ opens)[pairs] / sizes
        last = (self.mentions @ closes)[pairs] / sizes
        rivals = self.of_each(pairs, lambda g: self.rarity.blocks[g.spelling.readings[0].block])
        block_sizes = self.names @ (self.names.T @ row_sums(self.mentions))
        return pairs, {
            "namesakes": np.log(namesakes[pairs].max(axis=1) + 0.002),
            "groups of the name": np.log(rivals.max(axis=1)),
            "share of the name": np.log(sizes.max(axis=1) / block_sizes[pairs].max(axis=1)),
            "partial name": matches == Match.PARTIAL,
            "loose name": matches == Match.LOOSE,
            "differing full names": in_full.all(axis=1) & (matches != Match.CLOSE),
            **self.co_author_evidence(pairs, is_paired, namesakes),
            "topic": np.sqrt(dots(words, words, pairs)),
            "field": dots(latent, latent, pairs),
            "both last authors": last.min(axis=1),
            "either last author": last.max(axis=1),
            "seniority apart": np.ptp(last - first, axis=1),
            "venue": dots(venues, venues, pairs),
            "smaller size": np.log(sizes.min(axis=1)),
            "larger size": np.log(sizes.max(axis=1)),
            "decades of silence": (self.years_apart(pairs) / 10 - 1).clip(0),
            "same affiliation": same_place,
            "other affiliation": both_placed & (same_place < 0.2),
            "reordered rare name": reordered & (namesakes[pairs].max(axis=1) < RARE),
            "on the staff list": listed.any(axis=1),
        }

    def co_author_evidence(
        self, pairs: Array, is_paired: Array, namesakes: Array
    ) -> dict[str, Array]:
        """Wide circles overlap by chance, above all in common names, so their size is evidence."""
        known = binary(self.co_authors)
        widths = np.log1p(np.diff(known.indptr))[pairs]
        commonness = self.names.T @ namesakes * reciprocal(row_sums(self.names.T))
        circles = unit_rows(scale_columns(known, 1 / (1 + commonness)))
        # A corpus counts as this large at least, or no co-author in a small one would be rare.
        surprise = np.log(max(len(self.groups), 5000) / (column_counts(known) + 1)) - 4
        teams = scale_columns(self.papers, self.context.is_small)
        ties = binary(without_diagonal(teams @ teams.T))
        damping = reciprocal(np.diff(ties.indptr) ** 0.5)
        further = without_diagonal(scale_rows(ties, is_paired) @ scale_rows(ties, damping))
        habits = unit_rows(self.co_authors)
        return {
            "co-authors": np.log1p(dots(known, known, pairs)),
            "frequent co-authors": np.sqrt(dots(habits, habits, pairs)),
            "resolved co-authors": np.log1p(dots(ties, ties, pairs)),
            "co-authors' ties": np.log1p(10 * dots(further, scale_columns(ties, damping), pairs)),
            "rare co-authors": np.log1p(dots(scale_columns(known, surprise.clip(0)), known, pairs)),
            "circle": np.sqrt(dots(circles, circles, pairs)),
            "narrower circle": widths.min(axis=1),
            "wider circle": widths.max(axis=1),
        }

    def years_apart(self, pairs: Array) -> Array:
        """The gap between two groups' spans of years."""
        links = self.papers.tocoo()
        first, last = np.full((2, len(self.groups)), np.nan)
        np.fmin.at(first, links.row, self.context.years[links.col])
        np.fmax.at(last, links.row, self.context.years[links.col])
        return np.nan_to_num(first[pairs].max(axis=1) - last[pairs].min(axis=1)).clip(0)
