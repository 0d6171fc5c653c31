import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.records import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def applies(requirement, extras=()):
    marker = requirement.marker
    return not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras))


def pins(file):
    pinned = map(Requirement, (ROOT / file).read_text().splitlines())
    return {
        canonicalize_name(r.name): next(iter(r.specifier)).version for r in pinned if applies(r)
    }


@pytest.mark.parametrize(
    ("file", "extras"),
    [("requirements.txt", ["postgres"]), ("requirements-dev.txt", ["postgres", "dev"])],
)
def test_the_pins_are_exactly_what_pyproject_needs(file, extras):
    extra = [line for name in extras for line in PROJECT["optional-dependencies"][name]]
    pinned, needed = pins(file), set()
    queue = [Requirement(line) for line in PROJECT["dependencies"] + extra]
    for requirement in queue:
        name = canonicalize_name(requirement.name)
        assert name in pinned and pinned[name] in requirement.specifier, requirement
        if name not in needed or requirement.extras:
            further = map(Requirement, requires(name) or [])
            queue += [r for r in further if applies(r, requirement.extras)]
        needed.add(name)
    assert needed == set(pinned)


def test_tests_run_on_the_versions_that_users_get():
    assert pins("requirements.txt").items() <= pins("requirements-dev.txt").items()
