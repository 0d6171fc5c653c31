import re
from argparse import ArgumentParser
from os.path import isfile
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from collegia.management.terminal import CollegiaCommand, read_text
from keywords.vectors.weighting import GLOBAL_WEIGHTS, LOCAL_WEIGHTS
from recommender.searching.algorithms.comparing import compare
from scholars.lookup.papers import papers_called

MEASURES = ("cosine", "jaccard", "dice", "overlap", "latent")
LIKE_AN_ID = re.compile(r"[!-~]*[\d/.][!-~]+|[!-~]*\d")


class Command(CollegiaCommand):
    help = "Measure how alike two texts are. Each is a paper's id or DOI, a file, or the text."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("texts", nargs=2, metavar="TEXT")
        parser.add_argument("--weight", choices=LOCAL_WEIGHTS, default="sublinear")
        parser.add_argument("--rarity", choices=GLOBAL_WEIGHTS, default="smooth-idf")
        parser.add_argument("--measure", choices=MEASURES, help="print this figure alone")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        texts = list(map(text_of, options["texts"]))
        build = self.required_build().build
        if options["rarity"] == "idf" and len(build.corpus.papers) < 2:
            raise CommandError(
                "IDF takes a repository of papers. Import some, or use --rarity none."
            )
        figures = compare(build, texts, options["weight"], options["rarity"])
        if measure := options["measure"]:
            if measure not in figures:
                raise CommandError("The latent space knows none of one text's words.")
            figures = {measure: figures[measure]}
        if options["json"]:
            self.emit({name: round(figure, 6) for name, figure in figures.items()})
            return
        for name, figure in figures.items():
            self.stdout.write(f"{figure:.3f}" if measure else f"{name:8} {figure:.3f}")


def text_of(given: str) -> str:
    papers = list(papers_called(given)[:2])
    if len(papers) > 1:
        raise CommandError(f"“{given}” is more than one paper; use an id from `export papers`.")
    if papers:
        return ". ".join([papers[0].title, *papers[0].keywords, papers[0].abstract])
    if isfile(given):  # noqa: PTH113  # Path.is_file raises on a text too long to be a name
        return read_text(Path(given))
    if LIKE_AN_ID.fullmatch(given):
        raise CommandError(f"“{given}” is neither a paper here nor a file.")
    return given
