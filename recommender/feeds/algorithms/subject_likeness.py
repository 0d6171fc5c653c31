"""How near papers lie to a subject, on a scale that holds for a small site and a large one."""

from keywords.numerics.matrices import Array, Sparse, unit_vectors
from keywords.vectors.texts import Texts


def subject_likeness(texts: Texts, profiles: Sparse, papers: Array) -> Array:
    """Profiles by papers: cosines on the broad latent axes, which are high within one science even
    where few words are shared."""
    broad = texts.broad
    subjects = texts.space.coordinates(profiles)[:, : broad.shape[1]]
    return unit_vectors(subjects) @ unit_vectors(broad[papers]).T
