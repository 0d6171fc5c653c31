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
        found = f"held a paper that they wrote in {year}, when shown that year’s without bylines"
        return [f"Collegia’s top ten {comparison(hits, found)}", OTHER_MEASURE]

    sentences = [f"Collegia’s top ten {comparison(hits, 'held something that they later cited')}"]
    if strangers := trial["hits_among_strangers"]:
        found = comparison(strangers, "held such a work")
        sentences.append(f"With their co-authors’ papers left out, it {found}")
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
        f"{found} for {hits['default']:,} of {hits['readers']:,} researchers "
        f"({share(hits['default'])}), against {hits['simple']:,} ({share(hits['simple'])}) for "
        f"simple word matching{verdict(hits)}."
    )


def verdict(hits: Hits) -> str:
    if hits["default"] == hits["simple"]:
        return ", so neither leads"
    p = "p < 0.001" if hits["p"] < 0.001 else f"p = {hits['p']:.3f}"
    if hits["p"] >= SIGNIFICANCE:
        return f", but that difference could be chance ({p})"
    if hits["default"] > hits["simple"]:
        return f", and that lead is real ({p})"
    return f", so the simple method really does better here ({p})"


def is_out_of_date(result: dict[str, Any]) -> bool:
    """Whether the records or the method have changed since it was measured."""
    return result.get("fingerprint") != input_fingerprint()
