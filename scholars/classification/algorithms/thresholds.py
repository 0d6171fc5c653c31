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
    gains = [0, *accumulate(1 if right else -1 for _, right in ranked)]
    kept = gains.index(max(gains))
    scores = [1.2 * ranked[0][0], *(score for score, _ in ranked), 0.8 * min(start, ranked[-1][0])]
    cut = scores[-1] if kept == len(ranked) else (scores[kept] + scores[kept + 1]) / 2
    wanted = (INERTIA * start + len(ranked) * cut) / (INERTIA + len(ranked))
    reach = LARGEST_STEP ** min(len(ranked), ENOUGH)
    return min(max(wanted, start / reach), start * reach)
