"""Read a view of the network from the parameters of an address."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.http import Http404

from recommender.network.live import (
    BY_REFERENCES,
    CO_AUTHORSHIP,
    Linking,
    LiveNetwork,
    live_network,
)
from recommender.network.selection import MEASURES, Selection, circle_of, core_of, filtered
from recommender.published.current import OpenBuild

KINDS = (CO_AUTHORSHIP, *BY_REFERENCES)
COLOURINGS = ("group", "community", "affiliation")
SORTS = (*MEASURES, *(f"-{measure}" for measure in MEASURES))
DEFAULTS = {
    "links": CO_AUTHORSHIP,
    "strength": 1,
    "colour": "group",
    "size": "papers",
    "sort": "-degree",
}
LARGEST_KEY = 2**63 - 1


class BadQuery(Exception):
    pass


def one_of(values: tuple[str, ...]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(value, value) for value in values], required=False)


def number(least: int, most: int) -> forms.IntegerField:
    return forms.IntegerField(min_value=least, max_value=most, required=False)


class Parameters(forms.Form):
    links = one_of(KINDS)
    colour = one_of(COLOURINGS)
    size = one_of(MEASURES)
    sort = one_of(SORTS)
    since = number(0, 9999)
    until = number(0, 9999)
    strength = number(1, 9999)
    topic = number(1, LARGEST_KEY)
    person = number(1, LARGEST_KEY)
    to = number(1, LARGEST_KEY)
    around = number(1, LARGEST_KEY)
    affiliation = forms.CharField(required=False)
    everyone = forms.BooleanField(required=False)
    core = forms.BooleanField(required=False)
    left = forms.FloatField(required=False)
    top = forms.FloatField(required=False)
    right = forms.FloatField(required=False)
    bottom = forms.FloatField(required=False)


@dataclass(frozen=True)
class Query:
    served: OpenBuild
    values: dict[str, Any]

    @classmethod
    def of(cls, served: OpenBuild, parameters: Mapping[str, Any]) -> "Query":
        form = Parameters(parameters)
        if not form.is_valid():
            raise BadQuery(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
        values = form.cleaned_data
        if values["topic"] and values["topic"] not in served.topic_rows:
            raise BadQuery("topic: There is no such topic.")
        return cls(served, values | {name: values[name] or DEFAULTS[name] for name in DEFAULTS})

    @cached_property
    def live(self) -> LiveNetwork:
        return live_network(self.served)

    @property
    def linking(self) -> Linking:
        values = self.values
        return Linking(values["links"], values["since"], values["until"], values["strength"])

    @cached_property
    def selection(self) -> Selection:
        values = self.values
        if values["around"]:
            return circle_of(self.live, self.row_of("around"))
        topic = self.served.topic_rows.get(values["topic"])
        found = filtered(self.live, self.linking, topic, values["affiliation"], values["everyone"])
        return core_of(found, topic) if values["core"] and topic is not None else found

    def row_of(self, parameter: str) -> int:
        """The person whom a parameter names."""
        if not self.values[parameter]:
            raise BadQuery(f"{parameter}: Name a researcher by their number.")
        row = self.live.corpus.people.find(self.values[parameter])
        if row is None:
            raise Http404(f"Person {self.values[parameter]} is not in the network.")
        return row
