"""The stage of a build that lays out the map, starting from the one that is being served."""

from recommender.artefact import Build
from recommender.current import current_site
from recommender.network.charting import Affiliations, Chart, atlas_of, carried_over
from scholars.network.atlas import Atlas


def chart_of(build: Build, affiliations: Affiliations) -> Chart:
    people = build.corpus.people
    if site := current_site():
        before = carried_over(site.build.chart.atlas, site.build.corpus.people, people)
    else:
        before = Atlas.blank(len(people))
    return Chart(atlas_of(build.corpus, build.shared_papers, build.shown, before), affiliations)
