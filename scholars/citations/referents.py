"""Load clusters from the table of referents, and store them again."""

from collections.abc import Iterable

from scholars.citations.algorithms.clustering import Cluster, Clusters
from scholars.citations.algorithms.traits import Naming, Traits
from scholars.citations.outdating import note_new_keys
from scholars.database.bulk import among, insert_numbered, insert_rows, update_rows
from scholars.models import Citation, Paper, Referent, ReferentKey


def traits_of(referents: Iterable[int]) -> dict[int, Traits]:
    rows = Referent.objects.filter(among("pk", referents)).values_list("pk", *Traits._fields)
    return {row[0]: Traits._make(row[1:]) for row in rows}


def load_clusters(namings: Iterable[Naming]) -> Clusters:
    keys = {key for naming in namings for key in naming.keys}
    held = sorted(ReferentKey.objects.filter(among("key", keys)).values_list("referent", "key"))
    stored = traits_of({referent for referent, _ in held})
    clusters = {pk: Cluster(traits, pk) for pk, traits in stored.items()}
    return Clusters((key, clusters[referent]) for referent, key in held)


def save_clusters(clusters: Clusters) -> list[Cluster]:
    """Gives those that were added to and not merged away, each now with its key."""
    standing = [cluster for cluster in clusters.added_to if not cluster.merged_into]
    grown = ((*one.traits, one.pk) for one in standing if one.pk and one.has_grown)
    update_rows(Referent, Traits._fields, grown)
    new = [cluster for cluster in standing if not cluster.pk]
    pks = insert_numbered(Referent, Traits._fields, (cluster.traits for cluster in new))
    for cluster, pk in zip(new, pks, strict=True):
        cluster.pk = pk

    keys = [(key, cluster.current.pk) for key, cluster in clusters.new_keys]
    insert_rows(ReferentKey, ["key", "referent_id"], sorted(keys))
    note_new_keys([key for key, _ in keys])
    merge({one.pk: one.current.pk for one in clusters.added_to if one.pk and one.merged_into})
    return standing


def merge(successors: dict[int, int]) -> None:
    for model in (ReferentKey, Citation, Paper):
        moves = ((new, old) for old, new in successors.items())
        update_rows(model, ["referent_id"], moves, by="referent_id")
    merged = Referent.objects.filter(among("pk", successors))
    for old in merged.exclude(described=None):
        successor = Referent.objects.filter(pk=successors[old.pk], discovered=False)
        successor.update(described=old.described, discovered=old.discovered)
    merged.delete()
