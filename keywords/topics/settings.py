"""The choices by which the default and the classic method find topics."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TopicSettings:
    neighbours: int = 5  # that each heavy phrase takes into its first group
    max_phrases: int = 5000  # in the semantic graph; merging takes memory by its square
    telling_phrases_only: bool = True
    latent_relatedness: bool = True  # else from shared sentences
    even_sizes: bool = True  # merge the lightest group, not the best pair
    min_interconnectivity: float = 0.0  # where merging the best pairs stops
    smoothing: bool = True  # of papers, towards their nearest neighbours
    kmeans_rounds: int = 20  # of k-means over papers; with 0, groups of phrases are the topics


DEFAULT = TopicSettings()
CLASSIC = TopicSettings(
    max_phrases=3000,
    telling_phrases_only=False,
    latent_relatedness=False,
    even_sizes=False,
    min_interconnectivity=0.02,
    smoothing=False,
    kmeans_rounds=0,
)
