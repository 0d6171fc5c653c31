"""Add and change sources. The site and the command line check them alike."""

from typing import Any

from django import forms
from django.forms.models import model_to_dict

from scholars.models import Source
from scholars.protocols.addresses import read_address, web_url
from scholars.protocols.errors import HarvestError
from scholars.records import clean_text
from scholars.records.source_addresses import place_of


def source_at(address: str) -> Source | None:
    place = place_of(address)
    return next((s for s in Source.objects.all() if place_of(s.address) == place), None)


class SourceForm(forms.ModelForm):  # type: ignore[type-arg]  # generic in the stubs alone
    address = forms.CharField(
        max_length=2000,
        help_text="A repository’s OAI-PMH address, or an institution’s ROR id to get its works "
        "from OpenAlex.",
    )
    name = forms.CharField(required=False, max_length=200, help_text="Optional.")
    sets = forms.CharField(
        required=False,
        max_length=10_000,
        help_text="Optional, for OAI-PMH. Harvest only these sets, separated by spaces.",
    )
    prefix = forms.CharField(  # type: ignore[assignment]  # fields hide no attribute of a form
        required=False,
        max_length=100,
        label="Metadata prefix",
        help_text="Optional, for OAI-PMH. By default, the richest on offer.",
    )
    full_every_days = forms.TypedChoiceField(
        required=False,
        choices=Source.InFull.choices,
        coerce=int,
        empty_value=None,
        initial=Source.InFull.WEEK,
        label="Harvest everything",
        help_text="For OAI-PMH. This finds records that were removed without notice.",
    )

    class Meta:
        model = Source
        fields = ["address", "name", "sets", "prefix", "every_hours", "full_every_days", "outside"]
        labels = {
            "every_hours": "Harvest",
            "outside": "These papers are from outside the university",
        }
        help_texts = {"outside": "They are recommended, but their authors get no page."}

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        try:
            address, pasted_sets = read_address(data["address"])
        except HarvestError as error:
            raise forms.ValidationError({"address": str(error)}) from None
        other = source_at(address)
        if other and other != self.instance:
            raise forms.ValidationError({"address": f"“{other}” already has this address."})
        sets = clean_text(data["sets"]).replace(",", " ").split() or pasted_sets
        if Source(address=address).is_openalex and (sets or data["prefix"]):
            raise forms.ValidationError("OpenAlex has neither sets nor metadata prefixes.")
        if data["full_every_days"] is None:
            data["full_every_days"] = self.instance.full_every_days
        if address != self.instance.address:
            self.instance.trusted = False
        self.instance.label = self.instance.label or place_of(address)
        data["address"] = address
        data["sets"] = " ".join(dict.fromkeys(sets))
        data["name"] = clean_text(data["name"]) or default_name(address)
        return data


def default_name(address: str) -> str:
    if Source(address=address).is_openalex:
        return f"OpenAlex {address.rpartition('/')[2]}"
    host = web_url(address).host
    return place_of(address) if Source.objects.filter(name=host).exists() else host


def add_trusted_source(pasted: str, **changes: Any) -> Source:
    """Add or update the source at an address that the admin gave on the command line."""
    address, sets = read_address(pasted)
    source = source_at(address) or Source()
    kept = model_to_dict(source, SourceForm.Meta.fields)
    if sets:  # those in the address replace the stored ones
        kept["sets"] = ""
    given = {name: value for name, value in changes.items() if value is not None}
    form = SourceForm(kept | given | {"address": pasted}, instance=source)
    if not form.is_valid():
        raise HarvestError(" ".join(str(e) for errors in form.errors.values() for e in errors))
    source.trusted = True
    return form.save()
