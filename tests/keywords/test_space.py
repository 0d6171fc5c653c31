from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from keywords.numerics.matrices import multi_hot
from keywords.vectors import space as space_module
from keywords.vectors.space import RETRIEVAL, Space, SpaceSettings
from keywords.vectors.texts import Texts

BIRDS = ["tern nest", "tern gull", "gull nest", "tern gull nest", "gull"]
BRIDGES = ["steel beam", "beam weld", "steel weld"]
TWO_AXES = SpaceSettings(dimensions=2)


def counts_of(texts):
    return multi_hot(text.split() for text in texts)


@pytest.mark.parametrize("whitening", [0, 1])
def test_texts_on_one_subject_point_one_way(whitening):
    counts = counts_of(BIRDS + BRIDGES)
    space = Space.fitted_on(counts, replace(TWO_AXES, whitening=whitening))
    directions = Texts.of(space, counts).directions()
    is_on_birds = np.arange(len(directions)) < len(BIRDS)
    same_subject = is_on_birds[:, None] == is_on_birds
    assert np.allclose(directions @ directions.T, same_subject, atol=1e-4)


def test_a_text_is_placed_the_same_alone_as_among_others():
    counts = counts_of(BIRDS + BRIDGES)
    space = Space.fitted_on(counts, TWO_AXES)
    among_others = Texts.of(space, counts).coordinates[:1]
    assert np.array_equal(Texts.of(space, counts[:1]).coordinates, among_others)


def test_a_text_with_no_term_of_the_fitted_ones_is_like_nothing():
    counts = counts_of(BIRDS + BRIDGES)
    space = Space.fitted_on(counts[: len(BIRDS)], TWO_AXES)
    birds = Texts.of(space, counts[: len(BIRDS)])
    bridges = Texts.of(space, counts[len(BIRDS) :])
    assert not bridges.directions().any()
    assert not birds.likeness(bridges.terms).any()
    assert not birds.latent_likeness(bridges.terms).any()


def test_weights_come_from_all_texts_when_axes_come_from_a_sample(monkeypatch):
    counts = counts_of(BIRDS + BRIDGES)
    from_all = Space.fitted_on(counts)
    monkeypatch.setattr(space_module, "MAX_FITTED_TEXTS", 3)
    from_sample = Space.fitted_on(counts)
    assert np.array_equal(from_sample.idf, from_all.idf)
    assert from_sample.axes.shape[1] <= 3 < from_all.axes.shape[1]


@pytest.mark.parametrize("space_settings", [RETRIEVAL, TWO_AXES])
@pytest.mark.parametrize("texts", [0, 2])
def test_a_space_can_be_fitted_on_no_terms(space_settings, texts):
    counts = sparse.csr_array((texts, 0), dtype=np.float32)
    directions = Texts.of(Space.fitted_on(counts, space_settings), counts).directions()
    assert len(directions) == texts
    assert not directions.any()
