"""The one search box, and the search for experts."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from collegia.presenters.lengths import EXPERTS
from collegia.presenters.topic_cards import topic_cards, with_main_topic
from recommender.published.current import OpenBuild, current_build
from recommender.searching import results
from recommender.searching.algorithms.experts import CONFLICT_YEARS
from recommender.searching.filters import Filters
from recommender.searching.people import people_and_strangers
from recommender.searching.reviewers import MAX_AUTHORS, MAX_TEXT, find_experts

PAPERS_A_PAGE = 10


class SearchForm(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=results.MAX_QUERY)
    since = forms.IntegerField(label="From year", required=False, min_value=1, max_value=9999)
    until = forms.IntegerField(label="To year", required=False, min_value=1, max_value=9999)
    topic = forms.IntegerField(required=False)
    ours = forms.BooleanField(required=False)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    served = current_build()
    form = SearchForm(request.GET)
    context: dict[str, Any] = {"served": served, "form": form, "query": request.GET.get("q", "")}
    if form.is_valid() and served:
        query = form.cleaned_data.pop("q")
        filters = Filters(**form.cleaned_data)
        context |= {
            "filters": filters,
            "is_filtered": filters != Filters(),
            "has_outside": served.build.corpus.outside.any(),
            "choices": topic_choices(served),
        }
        if query:
            found = results.search(served, query, filters)
            page = Paginator(list(found.scores), PAPERS_A_PAGE).get_page(request.GET.get("papers"))
            context |= {
                "page": page,
                "hits": found.hits(list(page)),
                "outside": found.outside,
                "outside_page": (len(found.scores) - len(found.outside)) // PAPERS_A_PAGE + 1,
                "matches": with_main_topic(served, found.people),
                "topics": topic_cards(served, found.topics),
            }
    return render(request, "search/search.html", context, status=400 if form.errors else 200)


def topic_choices(served: OpenBuild) -> list[tuple[int, str]]:
    topics = served.tree.topics
    fields = served.tree.fields
    choices = []
    for row, pk in enumerate(fields.ids):
        choices.append((pk, fields.labels[row]))
        choices += [(topics.ids[t], f"– {topics.labels[t]}") for t in served.tree.topics_in(row)]
    return choices


class ExpertsForm(forms.Form):
    text = forms.CharField(
        label="Abstract",
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 9, "dir": "auto"}),
        help_text="It is not stored, and does not leave this server.",
    )
    authors = forms.CharField(
        label="Its authors, if they are to be left out",
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
        help_text="Names or ORCIDs, one on each line.",
    )
    years = forms.IntegerField(
        label="Years for which their co-authors are left out too",
        initial=CONFLICT_YEARS,
        min_value=0,
        max_value=100,
    )
    everyone = forms.BooleanField(label="Include co-authors who work elsewhere", required=False)

    def clean_authors(self) -> list[str]:
        lines = self.cleaned_data["authors"].replace(";", "\n").splitlines()
        names = list(filter(None, map(str.strip, lines)))
        if len(names) > MAX_AUTHORS:
            raise forms.ValidationError(f"Name at most {MAX_AUTHORS}.")
        return names


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def experts(request: HttpRequest) -> HttpResponse:
    """Asked by POST, so that an unpublished abstract reaches no log and no browser history."""
    served = current_build()
    form = ExpertsForm(request.POST or None)
    if served is None or served.build.corpus.ours.all():
        del form.fields["everyone"]
    context: dict[str, Any] = {"served": served, "form": form}
    if served and form.is_valid():
        asked = form.cleaned_data
        left_out, unknown = people_and_strangers(served.build.corpus, asked["authors"])
        pks = [scholar.pk for scholar in left_out]
        everyone = asked.get("everyone", False)
        found = find_experts(served, asked["text"], pks, asked["years"], EXPERTS, everyone=everyone)
        context |= {"asked": True, "experts": found, "left_out": left_out, "unknown": unknown}
    return render(request, "search/experts.html", context)
