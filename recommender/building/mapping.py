"""The stage of a build that lays out the map, starting from the one that is being served."""

from recommender.artefact.contents import Build
from recommender.corpus.network_map import Affiliations, NetworkMap, carried_over, layout_of
from recommender.published.current import current_build
from scholars.network.layout import Layout


def network_map_of(build: Build, affiliations: Affiliations) -> NetworkMap:
    people = build.corpus.people
    if served := current_build():
        before = carried_over(served.build.network_map.layout, served.build.corpus.people, people)
    else:
        before = Layout.blank(len(people))
    return NetworkMap(
        layout_of(build.corpus, build.shared_papers, build.shown, before), affiliations
    )
