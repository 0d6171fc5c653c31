"""Count the phrases of each paper and each sentence, and how they are spelled."""

from collections import Counter, defaultdict
from itertools import count
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, Sparse, binary
from keywords.numerics.ragged import RaggedRows, row_of_each, tally
from keywords.text.types import Analysis
from keywords.vectors.acronyms import spelled_out

CAPITAL_PENALTY = 8  # a spelling's uses are divided by this for each capitalised word


class PhraseMatrices(NamedTuple):
    counts: Sparse  # papers by phrases
    places: Sparse  # papers by phrases: 1 for the first to appear in the paper, then 2, ...
    sentences: Sparse  # sentences by phrases, 0 or 1


class PhraseCounter:
    def __init__(self) -> None:
        self.ids: dict[str, int] = defaultdict(count().__next__)  # a new phrase gets the next
        self.papers = RaggedRows()  # each paper's phrase ids, in order of appearance
        self.sentences = RaggedRows()  # each sentence's phrases, as places in its paper's row
        self.first_sentences = [0]  # of each paper, and then the number of all sentences
        self.as_written: list[str] = []  # each paper's spellings, separated by tabs
        self.spelling_uses: Counter[tuple[int, str]] = Counter()  # by phrase id and spelling
        self.long_forms: dict[str, Counter[str]] = defaultdict(Counter)  # by acronym

    def add(self, analysis: Analysis) -> None:
        ids = [self.ids[phrase] for phrase in analysis.phrases]
        self.papers.append(ids)
        for sentence in analysis.sentences:
            self.sentences.append(sentence)
        self.first_sentences.append(len(self.sentences))
        self.as_written.append("\t".join(analysis.spellings))
        self.spelling_uses.update(zip(ids, analysis.spellings, strict=True))
        for acronym, place in analysis.acronyms.items():
            self.long_forms[acronym][analysis.phrases[place]] += 1

    def matrices(self) -> PhraseMatrices:
        """An acronym counts as its long form, where the papers agree on one."""
        paper_starts = self.papers.starts()
        phrases = spelled_out(
            self.papers.values(), paper_starts, self.as_written, self.ids, self.long_forms
        )
        # A mention is one use of a phrase. Those of all sentences stand end to end, so they can
        # be cut by sentence or by paper.
        by_sentence = self.sentences.starts()
        by_paper = by_sentence[self.first_sentences]
        offsets = np.repeat(paper_starts[:-1], np.diff(by_paper))
        mentions = phrases[offsets + self.sentences.values()]
        width = len(self.ids)
        return PhraseMatrices(
            counts=tally(mentions, by_paper, width),
            places=first_places(phrases, paper_starts, width),
            sentences=binary(tally(mentions, by_sentence, width)),
        )

    def sentence_papers(self) -> Array:
        return row_of_each(np.array(self.first_sentences))

    def is_heading(self) -> Array:
        """A paper's first two sentences are its title and its keyword list, even if empty."""
        titles = np.array(self.first_sentences)[:-1]
        is_heading = np.zeros(len(self.sentences), bool)
        is_heading[titles] = True
        is_heading[titles + 1] = True
        return is_heading

    def commonest_spellings(self) -> list[str]:
        """Capitals from titles and sentence openings lose to a spelling with fewer of them."""
        spellings = [""] * len(self.ids)
        weights = [0.0] * len(self.ids)
        for (phrase, spelling), uses in self.spelling_uses.items():
            capitalised = sum(not (word.islower() or word.isupper()) for word in spelling.split())
            weight = uses / CAPITAL_PENALTY**capitalised
            if weight > weights[phrase]:
                weights[phrase] = weight
                spellings[phrase] = spelling
        return spellings


def first_places(ids: Array, row_starts: Array, width: int) -> Sparse:
    """A paper with both an acronym and its long form has that phrase twice. The first counts."""
    rows = row_of_each(row_starts)
    _, first = np.unique(rows * width + ids, return_index=True)
    kept_starts = np.searchsorted(rows[first], np.arange(len(row_starts)))
    places = first - row_starts[rows[first]] + 1
    return tally(ids[first], kept_starts, width, amounts=places)
