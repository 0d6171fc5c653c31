"""What a replay's result comes to, in plain sentences. The page and the command both show them."""

from typing import Any

from recommender.evaluation.algorithms.hits import Hits
from recommender.published.current import input_fingerprint

SIGNIFICANCE = 0.05
OTHER_MEASURE = (
    "Too few of your records have references to show what researchers later cited, so this is a "
    "different and easier test. Its figures cannot be compared with those from citations."
)


def conclusions(trial: dict[str, Any] | None) -> list[str]:
    """The main one first."""
    if not trial:
        return []
    hits, year = trial["hits"], trial["year"]
    if not trial["by_citations"]:
        found = f"Collegia’s top ten among the unsigned papers of {year} held one that they wrote"
        return [f"For {comparison(hits, found)}", OTHER_MEASURE]

    found = "Collegia’s top ten held something that they later cited"
    sentences = [f"For {comparison(hits, found)}"]
    if strangers := trial["hits_among_strangers"]:
        found = "the top ten held such a work"
        sentences.append(f"With co-authors’ papers left out: for {comparison(strangers, found)}")
    offered = "your papers and the outside works" if trial["with_outside"] else "your papers"
    sentences.append(
        f"The lists were made from {offered} that were known before {year}. A researcher counts if "
        f"they newly cited any of those in {year}."
    )
    return sentences


def comparison(hits: Hits, found: str) -> str:
    def share(count: int) -> str:
        return f"{count / hits['readers']:.0%}"

    return (
        f"{hits['default']:,} of {hits['readers']:,} researchers ({share(hits['default'])}), "
        f"{found}. Simple word matching did so for {hits['simple']:,} "
        f"({share(hits['simple'])}){verdict(hits)}."
    )


def verdict(hits: Hits) -> str:
    if hits["default"] == hits["simple"]:
        return ", so neither leads"
    p = "p < 0.001" if hits["p"] < 0.001 else f"p = {hits['p']:.3f}"
    if hits["p"] >= SIGNIFICANCE:
        return f", and the difference could be chance ({p})"
    if hits["default"] > hits["simple"]:
        return f", so Collegia’s lead is real ({p})"
    return f", so the simple method really does better here ({p})"


def is_out_of_date(result: dict[str, Any]) -> bool:
    """Whether the records or the method have changed since it was measured."""
    return result.get("fingerprint") != input_fingerprint()
