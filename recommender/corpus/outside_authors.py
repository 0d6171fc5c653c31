"""Outside works' authors, who are known by name alone."""

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, binary, incidence, scale_columns
from keywords.numerics.ragged import KeyRows, tally
from scholars.network.ties import small_teams


def name_matrices(people: Array, outside: KeyRows) -> tuple[Sparse, Sparse]:
    """People by names, and papers by names. Both are given as keys of names."""
    names, columns = np.unique(np.concatenate([people, outside.keys]), return_inverse=True)
    own = np.column_stack([np.arange(len(people)), columns[: len(people)]])
    of_papers = binary(tally(columns[len(people) :], outside.starts, len(names)))
    return incidence(own, (len(people), len(names))), of_papers


def written_elsewhere(
    written: Sparse, citations: Sparse, names_of_people: Sparse, names_of_papers: Sparse
) -> Sparse:
    """People by outside papers. A name alone could be a namesake's, so the paper must also cite
    the person or be cited by them."""
    has_names = np.diff(names_of_papers.indptr) > 0
    links = scale_columns(citations + citations.T.tocsr(), has_names)
    people, papers = (small_teams(written) @ links).nonzero()
    shape = written.shape
    if not len(people):
        return sparse.csr_array(shape, dtype=np.float32)
    is_named = names_of_papers[papers, names_of_people.indices[people]] > 0
    return incidence(np.column_stack([people[is_named], papers[is_named]]), shape)
