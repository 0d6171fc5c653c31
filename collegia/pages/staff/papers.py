"""Find, edit and withdraw papers."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from pydantic import ValidationError

from collegia.pages.staff.access import staff_only
from scholars.editing import edit_paper
from scholars.identity.names import name_parts
from scholars.models import Paper
from scholars.models.papers import BLANK_RECORD
from scholars.readers.errors import describe
from scholars.records import Record

PAPERS_A_PAGE = 25
PEOPLE, LISTS = ("authors", "advisors"), ("keywords", "subjects")


def lines(rows: int, help_text: str = "") -> forms.CharField:
    return forms.CharField(
        required=False, widget=forms.Textarea({"rows": rows}), help_text=help_text
    )


class PaperForm(forms.Form):
    status = forms.ChoiceField(
        choices=[
            (Paper.Status.PUBLIC, "Public"),
            (Paper.Status.RETRACTED, "Retracted: labelled, and never recommended"),
            (Paper.Status.HIDDEN, "Withdrawn: seen by staff alone"),
        ]
    )
    title = forms.CharField()
    authors = lines(4, "One on each line, as “Family, Given”.")
    advisors = lines(2)
    abstract = lines(9)
    keywords = lines(3, "One on each line.")
    subjects = lines(2)
    year = forms.CharField(required=False)
    date = forms.CharField(required=False)
    venue = forms.CharField(required=False)
    volume = forms.CharField(required=False)
    issue = forms.CharField(required=False)
    pages = forms.CharField(required=False)
    doi = forms.CharField(required=False, label="DOI")
    url = forms.CharField(required=False, label="Link")

    def __init__(self, paper: Paper, data: Any = None) -> None:
        initial = {name: as_typed(name, getattr(paper, name)) for name in self.base_fields}
        super().__init__(data, initial=initial)
        self.paper = paper

    def clean(self) -> dict[str, Any]:
        """The changed fields alone, cleaned as an import would clean them."""
        typed = {
            name: self.as_stored(name, text)
            for name, text in self.cleaned_data.items()
            if text.replace("\r\n", "\n") != self.initial[name]
        }
        try:
            record = Record.model_validate({"title": self.paper.title, **typed})
        except ValidationError as error:
            raise forms.ValidationError(f"Not saved: {describe(error)}.") from error
        return {name: (BLANK_RECORD | record.as_json())[name] for name in typed}

    def as_stored(self, name: str, text: str) -> Any:
        if name not in PEOPLE + LISTS:
            return text
        # A name left as it was keeps its id, ORCID and affiliation.
        before = list(getattr(self.paper, name)) if name in PEOPLE else []
        names = list(map(byline_form, before))
        items = []
        for line in filter(None, map(str.strip, text.splitlines())):
            if line in names:
                items.append(before.pop(names.index(line)))
                names.remove(line)
            else:
                items.append(line)
        return items


def byline_form(person: dict[str, str]) -> str:
    return ", ".join(name_parts(person)) or "Unnamed"


def as_typed(name: str, value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(byline_form, value) if name in PEOPLE else value)
    return str(value or "")


@staff_only
@require_safe
def papers(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:200]
    if query:
        wanted = Q(title__icontains=query) | Q(doi__iexact=query) | Q(local_id=query)
    else:
        wanted = ~Q(status=Paper.Status.PUBLIC) | ~Q(overridden={})
    found = Paginator(Paper.objects.filter(wanted).order_by("-pk"), PAPERS_A_PAGE)
    context = {"query": query, "page": found.get_page(request.GET.get("papers"))}
    return render(request, "staff/papers.html", context)


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    paper = get_object_or_404(Paper, pk=pk)
    form = PaperForm(paper, request.POST or None)
    if "restore" in request.POST:
        edit_paper(pk, paper.overridden)
        messages.success(request, "The record follows its source again.")
    elif form.is_valid():
        edit_paper(pk, form.cleaned_data)
        messages.success(request, "Saved. Later imports leave these changes alone.")
    else:
        return render(request, "staff/paper.html", {"paper": paper, "form": form})
    return redirect(paper)
