from argparse import ArgumentParser
from pathlib import Path
from textwrap import fill
from typing import Any

from django.core.management.base import CommandError

from collegia.management.terminal import CollegiaCommand, progress_bars
from recommender.evaluation.algorithms.verdicts import read_verdicts
from recommender.evaluation.running import evaluate
from scholars.formats.errors import UnreadableFile

BAR = 30  # characters
WIDTH = 80


class Command(CollegiaCommand):
    help = "Replay the repository's latest year to measure the recommendations."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--verdicts", type=Path, metavar="FILE", help="instead, score two judges' verdicts"
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        if path := options["verdicts"]:
            try:
                agreement = read_verdicts(path)
            except UnreadableFile as error:
                raise CommandError(f"Cannot read {path.name}: {error}.") from error
            result = agreement._asdict() | {
                "precision": agreement.precision,
                "kappa": agreement.kappa,
            }
            lines = [str(agreement)]
        else:
            with progress_bars() as progress:
                result = evaluate(progress)
            lines = [f"{fill(sentence, WIDTH)}\n" for sentence in result["conclusions"]]
            lines += trial_lines(result["trial"]) + sweep_lines(result["sweep"])
        if options["json"]:
            self.emit(result)
        else:
            self.stdout.write("\n".join(lines))


def trial_lines(trial: dict[str, Any] | None) -> list[str]:
    if not trial:
        return [
            "Too little to replay: it takes ten researchers with papers in a year and before it."
        ]
    best = max(row["mean"] for row in trial["methods"]) or 1
    return [
        f"{trial['year']} hidden, {trial['readers']:,} researchers. Wanted: {trial['wanted']}.",
        "nDCG@10, with its 95% interval:",
        *(
            "  {method:13} {mean:.3f} ({low:.3f} to {high:.3f})  ".format(**row)
            + "█" * round(BAR * row["mean"] / best)
            for row in trial["methods"]
        ),
    ]


def sweep_lines(sweep: list[dict[str, float]]) -> list[str]:
    if not sweep:
        return ["The sweep of α takes topics, and records that have authors and subjects."]
    rows = ("  {alpha:.1f}  {precision:9.3f}  {recall:6.3f}".format(**row) for row in sweep)
    return ["Community members against subjects:", "  α    precision  recall", *rows]
