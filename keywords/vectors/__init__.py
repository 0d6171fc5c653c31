"""Papers as vectors. Ranking, search, topics and identity all take the same three steps.

1. Fit a space on some texts' term counts: `Space.fitted_on(counts, settings)`.
2. Put any texts in it: `Texts.of(space, counts)`.
3. Compare: `likeness` by shared terms, `latent_likeness` by subject, or `directions` for unit
   vectors to average or cluster.

The third text here shares no word with the first, yet the second links them:

>>> from keywords.numerics.matrices import multi_hot
>>> from keywords.vectors.space import Space, SpaceSettings
>>> from keywords.vectors.texts import Texts
>>> titles = ["tern", "tern gull", "gull", "steel beam", "steel beam"]
>>> counts = multi_hot(title.split() for title in titles)
>>> space = Space.fitted_on(counts, SpaceSettings(dimensions=2))
>>> papers = Texts.of(space, counts)
>>> query = Texts.of(space, counts[:1])
>>> (papers.likeness(query.terms) > 0.5).tolist()
[[True, True, False, False, False]]
>>> (papers.latent_likeness(query.terms) > 0.5).tolist()
[[True, True, True, False, False]]
"""
