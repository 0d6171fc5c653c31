"""Paste or upload a text, and see the records with which it shares passages."""

from pathlib import Path
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from collegia.pages.common.staff_access import staff_only
from collegia.pages.common.uploads import read_upload
from collegia.pages.desk.excerpts import excerpt
from scholars.reuse.outside_texts import MAX_TEXT, CannotCheck, check_text, read_text


def read_text_file(path: Path) -> str:
    with path.open("rb") as file:
        return read_text(file)


class TextForm(forms.Form):
    text = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 8, "dir": "auto"}),
        help_text=f"Up to {MAX_TEXT:,} characters.",
    )
    file = forms.FileField(
        label="Or a file",
        required=False,
        help_text="Plain text. From a PDF or a Word file, copy the text and paste it above.",
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["text"]) == bool(self.cleaned_data["file"]):
            raise forms.ValidationError("Either paste a text or choose a file.")

    def given_text(self) -> str | None:
        if not self.is_valid():
            return None
        return self.cleaned_data["text"] or read_upload(self, read_text_file)


def report_on(text: str) -> dict[str, Any]:
    outcome = check_text(text)
    pairs = [
        (match, excerpt(text, match.in_text), excerpt(match.paper.abstract, match.in_abstract))
        for match in outcome.matches
    ]
    return {"summary": outcome.summary, "pairs": pairs}


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    form = TextForm(request.POST, request.FILES) if request.method == "POST" else TextForm()
    context: dict[str, Any] = {"form": form}
    if (text := form.given_text()) is not None:
        try:
            context |= report_on(text)
        except CannotCheck as error:
            form.add_error(None, str(error))
    return render(request, "desk/check_text.html", context)
