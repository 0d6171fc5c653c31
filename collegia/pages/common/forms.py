"""Forms that edit something stored, which others may change while the page is open."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms

SHOWN = "shown"  # the hidden field, which parts/fields.html renders


class ChangesOnly(forms.BaseForm):
    """A mixin for a form whose `initial` is what is stored now. Save its `changes`.

    The page carries a hash of each value that it showed. A field that the user left alone takes
    the stored value before anything is cleaned, so `cleaned_data` is the stored state with the
    user's changes applied. A field that both the user and someone else changed is an error that
    quotes the stored value. The form then counts that value as seen, and saving again replaces it.

    A script that sends no hashes changes just the fields that it names. It clears a checkbox by
    sending "false".

    Read the stored state, validate and save within one lock or transaction.
    """

    @property
    def shown(self) -> str:
        """The value of the hidden field."""
        return json.dumps({name: hash_of(text) for name, text in self._stored.items()})

    @property
    def changes(self) -> dict[str, Any]:
        """The cleaned values of the fields that the user changed."""
        return {name: self.cleaned_data[name] for name in self.changed_data}

    @cached_property
    def changed_data(self) -> list[str]:
        """The names of the fields that the user changed. `clean` may use them."""
        if not self.is_bound:
            return []
        return [
            name
            for name in self.fields
            if self._was_edited(name) and self._typed(name) != self._stored[name]
        ]

    @property
    def conflicts(self) -> list[str]:
        """The names of the fields that someone else changed too, in another way."""
        seen = self._seen
        if seen is None:
            return []
        return [name for name in self.changed_data if seen[name] != hash_of(self._stored[name])]

    def full_clean(self) -> None:
        if self.is_bound:
            self._keep_stored_values()
        super().full_clean()
        for name in self.conflicts:
            self.add_error(name, self._conflict(name))

    def _keep_stored_values(self) -> None:
        data = self.data.copy()  # type: ignore[attr-defined]  # a dict or a QueryDict
        for name in self.fields.keys() - self.changed_data:
            data[self.add_prefix(name)] = self._stored[name]
        self.data = data

    @cached_property
    def _stored(self) -> dict[str, str]:
        return {
            name: as_text(field, field.prepare_value(self[name].initial))
            for name, field in self.fields.items()
        }

    @cached_property
    def _seen(self) -> Mapping[str, str] | None:
        """The hash of each value that the page showed, or None if there was no page."""
        with suppress(ValueError, RecursionError):
            hashes = json.loads(self.data.get(SHOWN, ""))
            if isinstance(hashes, dict):
                return hashes
        return None

    def _typed(self, name: str) -> str:
        return as_text(self.fields[name], self[name].data)

    def _was_edited(self, name: str) -> bool:
        if self.fields[name].disabled:
            return False
        if self._seen is None:
            return self.add_prefix(name) in self.data
        return name in self._seen and self._seen[name] != hash_of(self._typed(name))

    def _conflict(self, name: str) -> str:
        choices = getattr(self.fields[name], "choices", [])
        labels = {str(value): label for value, label in choices}
        text = labels.get(self._stored[name], self._stored[name])
        change = f"changed to “{text}”" if text else "emptied"
        return f"Not saved: this was {change} while your page was open. Save again to replace that."


def as_text(field: forms.Field, value: Any) -> str:
    """A value as it is once a browser has shown it and sent it back."""
    if isinstance(field, forms.BooleanField):
        return "true" if field.to_python(value) else "false"
    if value is None:
        return ""
    line_end = "\n" if isinstance(field.widget, forms.Textarea) else ""
    return str(value).replace("\r\n", "\n").replace("\r", "\n").replace("\n", line_end).strip()


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
