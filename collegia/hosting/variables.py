"""The environment, with a note of what was read from it, so that a misspelt name is noticed."""

from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured


class Variables(environ.Env):
    read: set[str] = set()

    def get_value(self, var: str, *arguments: Any, **options: Any) -> Any:
        self.read.add(var)
        return super().get_value(var, *arguments, **options)

    def text(self, name: str) -> str:
        return self.str(name, "").strip()

    def count(self, name: str, default: int) -> int:
        given = self.text(name) or f"{default}"
        if not (given.isdecimal() and int(given)):
            raise ImproperlyConfigured(f"{name} should be a whole number above 0")
        return int(given)

    def switch(self, name: str) -> bool:
        """Anything but a plain no is yes, so that a mistyped one leaves nothing open."""
        return self.text(name).lower() not in ("", "0", "false", "no", "off", "n")


env = Variables()
