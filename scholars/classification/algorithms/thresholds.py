"""Move a classifier's threshold with staff's verdicts on its guesses."""

from collections.abc import Iterable
from itertools import accumulate

INERTIA = 10  # the starting threshold counts as this many verdicts
# Staff answer the highest scores first, so a few verdicts can suggest a cut far from all others.
LARGEST_STEP = 1.03  # the factor by which each verdict may move the threshold
ENOUGH = 1000  # verdicts: with more, that limit means nothing, and its power would overflow


def moved_threshold(start: float, verdicts: Iterable[tuple[float, bool]]) -> float:
    """Towards the cut that best parts the guesses that staff found right from the wrong ones.

    >>> moved_threshold(0.1, [])
    0.1
    >>> round(moved_threshold(0.1, [(0.2, False)] * 5 + [(0.4, True)] * 5), 2)
    0.13
    >>> round(moved_threshold(0.1, [(0.2, False)] * 45 + [(0.4, True)] * 45), 2)
    0.28
    """
    ranked = sorted(verdicts, reverse=True)
    if not ranked:
        return start
    cut = best_cut(ranked, start)
    wanted = (INERTIA * start + len(ranked) * cut) / (INERTIA + len(ranked))
    reach = LARGEST_STEP ** min(len(ranked), ENOUGH)
    return min(max(wanted, start / reach), start * reach)


def best_cut(ranked: list[tuple[float, bool]], start: float) -> float:
    """The score above which right guesses most outnumber wrong ones. The highest come first."""
    scores = [score for score, _ in ranked]
    gains = [0, *accumulate(1 if right else -1 for _, right in ranked)]
    kept = gains.index(max(gains))
    if kept == len(scores):
        return 0.8 * min(start, scores[-1])
    lowest_kept = scores[kept - 1] if kept else 1.2 * scores[0]
    return (lowest_kept + scores[kept]) / 2
