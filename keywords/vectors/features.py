"""Gather papers' analyses into matrices: of words and word pairs, and of phrases."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, binary, column_counts
from keywords.runtime.hashing import number_for, number_for_pair
from keywords.text.languages import language_of_phrase
from keywords.text.types import BREAK, Analysis
from keywords.vectors.acronyms import spelled_out


@dataclass(frozen=True)
class Features:
    term_counts: Sparse  # papers by words and word pairs; titles count twice
    term_keys: Array  # a number for each of those that is the same in any corpus, ascending
    phrases: list[str]  # stemmed
    spellings: list[str]  # each phrase's commonest
    phrase_counts: Sparse  # papers by phrases
    phrase_places: Sparse  # papers by phrases: 1 for the first to appear in the paper, then 2, ...
    as_written: list[str]  # each paper's own spellings, in that order, separated by tabs
    sentences: Sparse  # sentences by phrases, 0 or 1
    sentence_papers: Array
    is_heading: Array  # whether a sentence is a title or a keyword list

    @cached_property
    def word_counts(self) -> Array:
        return np.array([language_of_phrase(p).word_count(p) for p in self.phrases], int)

    @cached_property
    def is_boilerplate(self) -> Array:
        return np.array([language_of_phrase(p).is_boilerplate(p) for p in self.phrases], bool)

    @cached_property
    def headings(self) -> Sparse:
        """Papers by the phrases in their title or keywords, 0 or 1."""
        rows = np.flatnonzero(self.is_heading)
        return binary(self.sentences[rows[::2]] + self.sentences[rows[1::2]])


def gather(analyses: Iterable[Analysis], min_papers: int = 2) -> Features:
    """Word pairs in fewer than `min_papers` papers are left out."""
    word_ids: dict[str, int] = defaultdict(count(1).__next__, {BREAK: 0})
    phrase_ids: dict[str, int] = defaultdict(count().__next__)
    spelled: Counter[tuple[int, str]] = Counter()
    words, word_ends = array("i"), [0]
    mentions, sentence_ends, paper_ends = array("i"), array("q", [0]), [0]
    first_mentions, first_ends, as_written = array("i"), [0], []
    definitions: dict[str, Counter[str]] = defaultdict(Counter)
    for analysis in analyses:
        title = f"{analysis.title_stems} {BREAK} "
        stems = f"{title}{title}{analysis.other_stems} {BREAK}".split()
        words.fromlist([word_ids[stem] for stem in stems])
        word_ends.append(len(words))
        ids = [phrase_ids[phrase] for phrase in analysis.phrases]
        spelled.update(zip(ids, analysis.spellings, strict=True))
        as_written.append("\t".join(analysis.spellings))
        first_mentions.fromlist(ids)
        first_ends.append(len(first_mentions))
        for acronym, place in analysis.acronyms.items():
            definitions[acronym][analysis.phrases[place]] += 1
        for sentence in analysis.sentences:
            mentions.fromlist(sentence)
            sentence_ends.append(len(mentions))
        paper_ends.append(len(sentence_ends) - 1)

    sentence_starts, firsts = np.array(sentence_ends), np.array(paper_ends)
    starts = np.array(first_ends)
    phrases = spelled_out(np.array(first_mentions), starts, as_written, phrase_ids, definitions)
    mention_starts = sentence_starts[firsts]
    mentioned = phrases[np.repeat(starts[:-1], np.diff(mention_starts)) + np.array(mentions)]
    is_heading = np.zeros(firsts[-1], bool)
    is_heading[firsts[:-1]] = is_heading[firsts[:-1] + 1] = True
    term_counts, term_keys = count_terms(np.array(words), np.array(word_ends), list(word_ids))
    is_word = np.arange(len(term_keys)) < len(word_ids) - 1
    kept = np.flatnonzero(is_word | (column_counts(term_counts) >= min_papers))
    kept = kept[np.argsort(term_keys[kept])]
    term_counts = term_counts[:, kept]
    term_counts.sort_indices()
    return Features(
        term_counts=term_counts,
        term_keys=term_keys[kept],
        phrases=list(phrase_ids),
        spellings=commonest_spellings(spelled, len(phrase_ids)),
        phrase_counts=tally(mentioned, mention_starts, len(phrase_ids)),
        phrase_places=places(phrases, starts, len(phrase_ids)),
        as_written=as_written,
        sentences=binary(tally(mentioned, sentence_starts, len(phrase_ids))),
        sentence_papers=np.repeat(np.arange(len(firsts) - 1), np.diff(firsts)),
        is_heading=is_heading,
    )


def places(ids: Array, row_starts: Array, width: int) -> Sparse:
    """A paper with both an acronym and its long form has that phrase twice. The first counts."""
    rows = np.repeat(np.arange(len(row_starts) - 1), np.diff(row_starts))
    first = np.unique(rows * width + ids, return_index=True)[1]
    kept_starts = np.searchsorted(rows[first], np.arange(len(row_starts)))
    return tally(ids[first], kept_starts, width, first - row_starts[rows[first]] + 1)


def tally(ids: Array, row_starts: Array, width: int, amounts: Array | int = 1) -> Sparse:
    values = np.full(len(ids), amounts, np.float32)
    parts = (values, ids.astype(np.int32), row_starts.astype(np.int32))
    counts = sparse.csr_array(parts, shape=(len(row_starts) - 1, width))
    counts.sum_duplicates()
    return counts


def count_terms(words: Array, paper_starts: Array, stems: list[str]) -> tuple[Sparse, Array]:
    """Word 0 is the break, which every paper ends with. It and its pairs go to column 0."""
    vocabulary = len(stems)
    following = np.roll(words, -1)
    pairs = np.where((words > 0) & (following > 0), words * np.int64(vocabulary) + following, 0)
    distinct, pair_ids = np.unique(pairs, return_inverse=True)
    parts = [tally(words, paper_starts, vocabulary), tally(pair_ids, paper_starts, len(distinct))]
    keys = np.array([number_for(word) for word in stems], np.int64)
    first, second = np.divmod(distinct[1:], vocabulary)
    all_keys = np.concatenate([keys[1:], number_for_pair(keys[first], keys[second])])
    return sparse.hstack([part[:, 1:] for part in parts], format="csr"), all_keys


def commonest_spellings(spelled: Counter[tuple[int, str]], phrases: int) -> list[str]:
    """Capitals from titles and sentence openings lose to a spelling with fewer of them."""
    best = [(0.0, "")] * phrases
    for (phrase, spelling), uses in spelled.items():
        capitalised = sum(not (word.islower() or word.isupper()) for word in spelling.split())
        weight = uses / 8**capitalised
        if weight > best[phrase][0]:
            best[phrase] = (weight, spelling)
    return [spelling for _, spelling in best]
