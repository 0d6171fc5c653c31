"""Gather the ways in which works are named, so that each work is one cluster."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from scholars.citations.algorithms.traits import (
    KIND_BITS,
    Kind,
    Naming,
    Traits,
    can_be_one,
    look_alike,
)


@dataclass(slots=True, eq=False)
class Cluster:
    traits: Traits
    pk: int = 0  # if it is stored
    fields: Mapping[str, Any] | None = None  # of the namings with a title that it has been given
    has_grown: bool = False  # in its traits, since it was stored
    merged_into: "Cluster | None" = None

    @property
    def current(self) -> "Cluster":
        cluster = self
        while cluster.merged_into:
            cluster = cluster.merged_into
        return cluster

    def take(self, traits: Traits, fields: Mapping[str, Any] | None) -> None:
        """What it knows already stands."""
        filled = self.traits.filled_from(traits)
        self.has_grown |= filled != self.traits
        self.traits = filled
        if fields:
            self.fields = {**fields, **self.fields} if self.fields else fields


class Clusters:
    """It must be given each stored cluster that has a key of the namings to come.

    >>> from scholars.citations.algorithms.traits import naming_of
    >>> clusters, title = Clusters(), {"title": "Editorial", "year": 2020}
    >>> def add(fields):
    ...     return clusters.add(naming_of(fields, "pure"))
    >>> add({"doi": "10.1234/a", **title}) is add(title) is not add({"doi": "10.1234/b", **title})
    True
    """

    def __init__(self, stored: Iterable[tuple[int, Cluster]] = ()) -> None:
        self.by_key: dict[int, list[Cluster]] = {}
        for key, cluster in stored:
            self.by_key.setdefault(key, []).append(cluster)
        self.added_to: dict[Cluster, None] = {}  # in order
        self.new_keys: list[tuple[int, Cluster]] = []

    def holders(self, key: int) -> list[Cluster]:
        held = self.by_key[key]
        if len(held) == 1:
            return [held[0].current]
        return list(dict.fromkeys(cluster.current for cluster in held))

    def find(self, naming: Naming) -> list[Cluster]:
        """There are several if the naming shows them to be one."""
        found: list[Cluster] = []
        traits = naming.traits
        for key in naming.keys:
            if key not in self.by_key:
                continue
            kind = key & KIND_BITS
            others = [
                cluster
                for cluster in self.holders(key)
                if cluster not in found
                and (kind <= Kind.PMID or look_alike(kind, traits, cluster.traits))
            ]
            if not others:
                continue
            everyone = [traits, *(cluster.traits for cluster in others)]
            if not all(can_be_one(kind, *pair) for pair in combinations(everyone, 2)):
                # Different works share the key. Those who name it no better stay by themselves.
                twins = [one for one in others if one.traits[:-1] == naming.traits[:-1]]
                others = [] if found else twins[:1]
            for cluster in others:
                found.append(cluster)
                traits = traits.filled_from(cluster.traits)
        return found

    def add(self, naming: Naming) -> Cluster:
        found = self.find(naming)
        found.sort(key=lambda one: (not one.pk, one.pk))
        cluster = found[0] if found else Cluster(naming.traits)
        self.added_to[cluster] = None
        for other in found[1:]:
            cluster.take(other.traits, other.fields)
            other.merged_into = cluster
            self.added_to[other] = None
        cluster.take(naming.traits, naming.fields if naming.traits.title else None)
        for key in naming.keys:
            if key not in self.by_key or cluster not in self.holders(key):
                self.by_key.setdefault(key, []).append(cluster)
                self.new_keys.append((key, cluster))
        return cluster
