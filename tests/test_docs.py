import re
import tomllib
from urllib.parse import urlsplit

import pytest

from collegia.cli import USAGE
from collegia.hosting.variables import env
from tests.records import ROOT

DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md")])

SOURCE_FOLDERS = (
    *("collegia", "recommender", "scholars", "keywords"),
    *("templates", "static", "tests", "benchmarks", ".ci"),
)
SOURCE_ENDINGS = (".py", ".js", ".css")
PATH = re.compile(r"[\w./-]+")


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each relative link."""
    found = map(urlsplit, re.findall(r"\]\(([^)\s]+)\)", prose(page)))
    return [
        ((page.parent / link.path).resolve() if link.path else page, link.fragment)
        for link in found
        if not link.scheme
    ]


def source_paths(page):
    """Those that start at a top folder, and any source file's name that stands alone in code."""
    text = page.read_text()
    starts = tuple(f"{folder}/" for folder in SOURCE_FOLDERS)
    from_the_top = {word.rstrip(".") for word in PATH.findall(text) if word.startswith(starts)}
    quoted = re.findall(rf"`({PATH.pattern})`", text)
    return from_the_top | {word for word in quoted if word.endswith(SOURCE_ENDINGS)}


def is_in_the_tree(path):
    """A page may leave out the folders above a file, once it has named the package."""
    if (ROOT / path).exists():
        return True
    return any(any((ROOT / folder).rglob(path.lstrip("/"))) for folder in SOURCE_FOLDERS)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_path_exists(page):
    assert sorted(path for path in source_paths(page) if not is_in_the_tree(path)) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_anchor_resolves(page):
    broken = [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(DOCS.glob("*.md")) <= {file for file, _ in links(ROOT / "README.md")}


def test_every_variable_is_documented():
    documented = re.findall(r"`(COLLEGIA_\w+)`", prose(DOCS / "configuration.md"))
    assert env.read - set(documented) == {"COLLEGIA_DEMO"}  # which only `demo` sets


def test_every_command_is_documented():
    commands = {path.stem for path in ROOT.glob("collegia/management/commands/[a-z]*.py")}
    assert commands <= set(re.findall(r"^\| `(\w+)", prose(DOCS / "commands.md"), re.MULTILINE))
    assert commands <= set(re.findall(r"^  (\w+)", USAGE, re.MULTILINE))


def test_the_picture_of_the_layers_is_the_one_that_is_enforced():
    picture = (DOCS / "architecture.md").read_text().split("```")[1]
    drawn = {}
    for stack in picture.strip().split("\n\n"):
        rows = [line[15:61].strip().replace("·", "|") for line in stack.splitlines()]
        drawn[stack.partition("/")[0]] = rows
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    stacks = (one for one in contracts["contracts"] if "containers" in one)
    assert drawn == {one["containers"][0]: one["layers"] for one in stacks}
