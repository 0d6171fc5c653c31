from collections.abc import Iterable
from itertools import accumulate

INERTIA = 10  # the starting threshold counts as this many verdicts


def moved_threshold(start: float, verdicts: Iterable[tuple[float, bool]]) -> float:
    """Towards the cut that best parts the guesses that staff found right from the wrong ones.

    >>> moved_threshold(0.1, [])
    0.1
    >>> round(moved_threshold(0.1, [(0.2, False)] * 5 + [(0.4, True)] * 5), 2)
    0.2
    """
    ranked = sorted(verdicts, reverse=True)
    if not ranked:
        return start
    gains = [0, *accumulate(1 if right else -1 for _, right in ranked)]
    kept = gains.index(max(gains))
    scores = [1.2 * ranked[0][0], *(score for score, _ in ranked), 0.8 * min(start, ranked[-1][0])]
    cut = scores[-1] if kept == len(ranked) else (scores[kept] + scores[kept + 1]) / 2
    return (INERTIA * start + len(ranked) * cut) / (INERTIA + len(ranked))
