"""Rename, merge and hide topics, and block phrases."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collegia.pages.common.forms import ChangesOnly
from collegia.pages.common.staff_access import staff_only
from collegia.presenters.branches import branches
from keywords.models import BlockedPhrase, Topic
from recommender.artefact.topic_tree import Tier
from recommender.published import curation
from recommender.published.current import OpenBuild, current_build
from scholars.records import clean_text

GONE = "no longer found in the records"


class TopicForm(ChangesOnly, forms.Form):
    name = forms.CharField(
        required=False, max_length=80, help_text="Leave it empty to go by the phrases."
    )
    merged_into = forms.TypedChoiceField(
        label="Merge into", coerce=int, empty_value=None, required=False
    )
    hidden = forms.BooleanField(
        label="Hide this topic. Its papers stay, with no topic.", required=False
    )

    def __init__(self, topic: Topic, tier: Tier, request: HttpRequest) -> None:
        super().__init__(request.POST or None, initial={"name": topic.name})
        self.others = dict(zip(tier.ids, tier.labels, strict=True))
        del self.others[topic.pk]
        by_label = sorted(self.others, key=lambda pk: self.others[pk].lower())
        choices = [("", "Keep it apart"), *((pk, self.others[pk]) for pk in by_label)]
        self.fields["merged_into"].choices = choices  # type: ignore[attr-defined]
        if topic.is_field:
            del self.fields["merged_into"], self.fields["hidden"]

    def clean_name(self) -> str:
        name = clean_text(self.cleaned_data["name"])
        if name.casefold() in map(str.casefold, self.others.values()):
            raise forms.ValidationError("Another has this name. Merge the two, or choose another.")
        return name


@staff_only
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    served = current_build()
    context = {
        "branches": branches(served) if served else [],
        "set_aside": set_aside(served) if served else [],
        "blocked": BlockedPhrase.objects.order_by("spelling"),
    }
    return render(request, "staff/topics.html", context)


def set_aside(served: OpenBuild) -> list[tuple[int, str, str]]:
    """The id, name and fate of each topic or field that staff have changed and that is not shown,
    or whose merge has lapsed."""
    topics = Topic.objects.curated().defer("papers").order_by("pk").in_bulk()
    found = served.as_found
    sizes = zip(found.ids, found.papers, strict=True)
    present = {pk for pk, papers in sizes if papers} | {*served.topic_ids, *served.tree.field_ids}
    result = []
    for pk, topic in topics.items():
        if topic.merged_into_id:
            fate = f"merged into “{topics[topic.merged_into_id]}”"
            if topic.merged_into_id not in present:
                fate += f", which is {GONE}"
            elif pk not in present:
                fate += f", and {GONE}"
        elif topic.hidden:
            fate = "hidden" if pk in present else f"hidden, and {GONE}"
        elif topic.name and pk not in present:
            fate = GONE
        else:
            continue
        result.append((pk, str(topic), fate))
    return result


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    topic = get_object_or_404(Topic, pk=pk)
    served = current_build()
    if served is None:
        raise Http404
    tier = served.tree.fields if topic.is_field else served.tree.topics
    row = tier.rows.get(pk)
    if row is None:
        if request.method == "POST":
            messages.error(request, "Not saved: that topic is now hidden, merged or gone.")
        return redirect("staff-topics")
    if request.method != "POST":
        form = TopicForm(topic, tier, request)
    else:
        with curation.curating():
            topic.refresh_from_db()
            form = TopicForm(topic, tier, request)
            if form.is_valid():
                curation.change_topic(pk, **form.changes)
                messages.success(request, "Saved. It shows at once, and holds for later builds.")
                return redirect("staff-topics")
    context = {"topic": topic, "label": tier.labels[row], "phrases": tier.phrases[row]}
    return render(request, "staff/topic.html", {**context, "form": form})


@staff_only
@require_POST
def restore(request: HttpRequest, pk: int) -> HttpResponse:
    curation.restore_topic(get_object_or_404(Topic, pk=pk).pk)
    return redirect("staff-topics")


@staff_only
@require_POST
def block(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    typed = clean_text(request.POST.get("phrase", ""))[:200]
    served = current_build()
    if served and curation.block_phrase(served.build, typed):
        messages.success(request, f"“{typed}” is blocked.")
    else:
        messages.error(request, f"“{typed}” is not among the phrases that papers here share.")
    return redirect("staff-topic", pk) if pk else redirect("staff-topics")


@staff_only
@require_POST
def unblock(request: HttpRequest, pk: int) -> HttpResponse:
    curation.unblock_phrase(pk)
    return redirect("staff-topics")
