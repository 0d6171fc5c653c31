"""The environment, with a note of what was read from it, so that a misspelt name is noticed."""

from typing import Any

import environ


class Variables(environ.Env):
    read: set[str] = set()

    def get_value(self, var: str, *arguments: Any, **options: Any) -> Any:
        self.read.add(var)
        return super().get_value(var, *arguments, **options)

    def text(self, name: str) -> str:
        return self.str(name, "").strip()

    def switch(self, name: str) -> bool:
        """Anything but a plain no is yes, so that a mistyped one leaves nothing open."""
        return self.text(name).lower() not in ("", "0", "false", "no", "off", "n")


env = Variables()
