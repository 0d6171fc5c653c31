"""Rename, mute and add to interests; start from topics, papers or a library."""

from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from collegia.pages.common.forms import ChangesOnly
from collegia.pages.common.reader_access import back, private
from collegia.pages.common.uploads import read_upload
from collegia.presenters.topic_cards import topic_cards
from recommender.models import Feedback, Interest, Reader
from recommender.personal import feedback, library
from recommender.personal.interests import (
    Addition,
    add_chosen,
    follow_topic,
    new_interest,
    put_to_use,
)
from recommender.personal.own_feed import OwnFeed
from recommender.personal.own_papers import place_own_papers
from recommender.personal.title_search import with_title_words
from recommender.published.current import current_build
from recommender.published.keyphrases import keyphrases_of
from scholars.models import Paper
from scholars.records import clean_text

MATCHES = 10
MAX_NAME = 60
SHOWN_PAPERS = 100


class LibraryForm(forms.Form):
    file = forms.FileField(
        label="Your library",
        help_text="A Zotero, BibTeX or RIS export. It stays private, and replaces any earlier one.",
    )


class NameForm(ChangesOnly, forms.Form):
    name = forms.CharField(required=False)

    def clean_name(self) -> str:
        return clean_text(self.cleaned_data["name"])[:MAX_NAME] or self.initial["name"]


class ListedPaper(NamedTuple):
    pk: int
    title: str
    is_own: bool


class Contents(NamedTuple):
    interest: Interest
    name_form: NameForm
    papers: list[ListedPaper]
    has_own_papers: bool


def contents_of(own_feed: OwnFeed, interest: Interest, titles: dict[int, str]) -> Contents:
    """It lists only the papers that are in `titles`."""
    pks = own_feed.members[interest.pk]
    return Contents(
        interest,
        NameForm(initial={"name": interest.name}),
        papers=[ListedPaper(pk, titles[pk], pk in own_feed.roles) for pk in pks if pk in titles],
        has_own_papers=any(pk in own_feed.roles for pk in pks),
    )


@private
@require_http_methods(["GET", "HEAD", "POST"])
def interests(request: HttpRequest, reader: Reader) -> HttpResponse:
    form = LibraryForm(request.POST, request.FILES) if request.method == "POST" else LibraryForm()
    if counts := read_upload(form, lambda path: library.import_library(reader, path)):
        kept, left_out, addition = counts
        messages.success(request, f"Records in your library: {kept:,}. Left out: {left_out:,}.")
        tell_if_unmuted(request, addition)
        return redirect("feed")

    query = clean_text(request.GET.get("q", ""))[:200]
    served = current_build()
    context = {"form": form, "query": query, "matches": with_title_words(served, query, MATCHES)}
    lowered = Paper.objects.in_order(feedback.marked(reader, Feedback.Kind.LESS))
    context["lowered"] = [(paper, feedback.subject_of(served, paper)) for paper in lowered]
    if served:
        own_feed = OwnFeed(served, reader)
        pks = [pk for own in own_feed.members.values() for pk in own[:SHOWN_PAPERS]]
        titles = dict(Paper.objects.visible().filter(pk__in=pks).values_list("pk", "title"))
        context |= {
            "topics": topic_cards(served, range(len(served.topic_ids)), phrases=0),
            "interests": own_feed.interests,
            "unmatched": own_feed.unmatched,
            "contents": [
                contents_of(own_feed, interest, titles) for interest in own_feed.interests
            ],
        }
    return render(request, "feed/interests.html", context)


@private
@require_POST
def change(request: HttpRequest, reader: Reader, pk: int) -> HttpResponse:
    interest = get_object_or_404(reader.interests, pk=pk)
    action = request.POST.get("action", "")
    if action == "delete":
        interest.delete()
        place_own_papers(reader)
    elif action.isdecimal():
        interest.papers.remove(*Paper.objects.of_work(int(action[:18])))
        place_own_papers(reader)
    else:
        rename(request, reader, pk)
        if action == "mute":
            reader.interests.filter(pk=pk).update(muted=True)
        elif action == "unmute":
            put_to_use(interest)
    return back(request, "interests")


@transaction.atomic
def rename(request: HttpRequest, reader: Reader, pk: int) -> None:
    interest = get_object_or_404(reader.interests.select_for_update(), pk=pk)
    form = NameForm(request.POST, initial={"name": interest.name})
    if form.is_valid():
        reader.interests.filter(pk=pk).update(**form.changes)
    else:
        messages.error(request, str(form.errors["name"][0]))


@private
@require_POST
def add_paper(request: HttpRequest, reader: Reader, pk: int) -> HttpResponse:
    paper = get_object_or_404(Paper.objects.visible(), pk=pk)
    chosen = request.POST.get("interest", "")[:18]
    if chosen.isdecimal():
        interest = get_object_or_404(reader.interests, pk=chosen)
    else:
        keyphrases = keyphrases_of(current_build(), paper)
        interest = new_interest(reader, keyphrases[0] if keyphrases else paper.title)
    addition = add_chosen(interest, paper)
    messages.success(request, f"Added to “{interest}”.")
    tell_if_unmuted(request, addition)
    return back(request, "interests")


@private
@require_POST
def add_topics(request: HttpRequest, reader: Reader) -> HttpResponse:
    served = current_build()
    if served is None:
        raise Http404
    for pk, row in served.topic_rows.items():
        if str(pk) in request.POST.getlist("topic"):
            tell_if_unmuted(request, follow_topic(served, reader, row))
    return redirect("feed")


def tell_if_unmuted(request: HttpRequest, addition: Addition) -> None:
    if addition.was_muted:
        messages.success(
            request, f"“{addition.interest}” was muted, and now steers your feed again."
        )
