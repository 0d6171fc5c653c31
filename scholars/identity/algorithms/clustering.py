"""Decide who is who: by staff's word, by identifiers, by full names, and then by evidence."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

import numpy as np

from scholars.identity.algorithms.context import Context
from scholars.identity.algorithms.evidence import Round
from scholars.identity.algorithms.mentions import Group, Groups, Mention, Resolution, Setting
from scholars.identity.algorithms.pair_model import log_odds
from scholars.identity.algorithms.rarity import Rarity

# The log-odds that a merge needs, round by round. Sure merges first make the rest clearer.
THRESHOLDS = (3, 2, 2, 1.5, 1, 1, 0.6, 0.6, 0.3, 0.3, 0.3, 0.3)
THRESHOLDS_FOR_NEWCOMERS = (1.5, 0.3, 0.3)
SURE = 1.5  # below this, a group joins only its best partner in a round, or errors would snowball
DOUBTFUL = -1.5
CLEAR_LEAD = 0.7
COMMON_NAME = 0.3  # expected namesakes
MAX_RIVALS = 5
CO_AUTHOR_ROUNDS = 2  # the first rounds compare only groups with a co-author in common


class ScoredPair(NamedTuple):
    """The roots of two groups, and the log-odds that they are one person."""

    first: int
    second: int
    odds: float


def resolve(mentions: list[Mention], settings: list[Setting]) -> Resolution:
    """If any mentions are known, only the names of the others are in question."""
    groups = Groups(mentions)
    join_by_identifiers(mentions, groups)
    in_question = None
    if any(mention.known_as for mention in mentions):
        in_question = join_known(mentions, groups)
    join_by_full_name(mentions, groups)
    last_scored = join_by_evidence(Context(mentions, settings, in_question), groups)
    join_uncounted(mentions, groups)
    return Resolution(groups.roots(), doubts_among(last_scored, groups))


def join_by_evidence(context: Context, groups: Groups) -> list[ScoredPair]:
    """In rounds, each of which asks less. Gives the pairs that were scored last."""
    in_question = context.in_question
    thresholds = THRESHOLDS if in_question is None else THRESHOLDS_FOR_NEWCOMERS
    lowest = THRESHOLDS[-1]
    scored: list[ScoredPair] = []
    for number, threshold in enumerate(thresholds):
        now = Round(context, groups)
        if not now.open_blocks:
            break
        is_early = number < CO_AUTHOR_ROUNDS
        scored = score_pairs(now, DOUBTFUL, co_authored_only=in_question is None and is_early)
        joined = join_likely(groups, [pair for pair in scored if pair.odds > threshold])
        waiting = threshold > lowest and any(pair.odds > lowest for pair in scored)
        if (in_question or not is_early) and not (joined or waiting):
            break
    return scored


def doubts_among(scored: list[ScoredPair], groups: Groups) -> list[tuple[int, int, float]]:
    """The groups that stayed apart but could be one, each pair with its best chance."""
    chances = {}
    for pair in reversed(scored):
        first, second = sorted([groups.root(pair.first), groups.root(pair.second)])
        if first != second and not groups[first].contradicts(groups[second]):
            chances[first, second] = float(1 / (1 + np.exp(-pair.odds)))
    return [(first, second, chance) for (first, second), chance in chances.items()]


def sharing(keys: Iterable[Hashable]) -> list[list[int]]:
    """The rows that have each key, if it is not blank and there are several."""
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        if key:
            rows[key].append(row)
    return [same for same in rows.values() if len(same) > 1]


def join_each(groups: Groups, rows: list[int], apart: Callable[[Group, Group], bool]) -> None:
    """Join each row to the first before it that it need not be apart from."""
    heads: list[int] = []
    for row in rows:
        for head in heads:
            if groups.root(head) == groups.root(row) or not apart(groups[head], groups[row]):
                groups.join(head, row)
                break
        else:
            heads = [*heads[: MAX_RIVALS - 1], row]


def pinned_apart(first: Group, second: Group) -> bool:
    return bool(first.pin and second.pin and first.pin != second.pin)


def join_by_identifiers(mentions: list[Mention], groups: Groups) -> None:
    same_pin = sharing(mention.pin for mention in mentions)
    same_id = sharing((m.source, m.id) if m.id else None for m in mentions)
    for rows in same_pin + same_id:
        join_each(groups, rows, pinned_apart)
    for rows in sharing(m.orcid for m in mentions):
        join_each(groups, rows, Group.excludes)
    for rows in sharing_other_ids(mentions):
        join_each(groups, rows, Group.excludes)


def sharing_other_ids(mentions: list[Mention]) -> list[list[int]]:
    """The rows that have each id which a copy gives. An index may give two people one id, so these
    overrule no other identifier."""
    rows = defaultdict(list)
    for row, mention in enumerate(mentions):
        for source_id in mention.other_ids:
            rows[source_id].append(row)
    if rows:
        for row, mention in enumerate(mentions):
            if (mention.source, mention.id) in rows:
                rows[mention.source, mention.id].append(row)
    return list(rows.values())


def join_known(mentions: list[Mention], groups: Groups) -> list[int]:
    """Gives the rows that are new, or that no longer fit the person whom they were taken for."""
    firsts: dict[int, int] = {}
    unsettled = []
    for row, mention in enumerate(mentions):
        first = firsts.setdefault(mention.known_as, row)
        is_joined = groups.root(first) == groups.root(row)
        if mention.known_as and (is_joined or not groups[first].contradicts(groups[row])):
            groups.join(first, row)
        else:
            unsettled.append(row)
    return unsettled


def full_name_key(mention: Mention) -> Hashable:
    """None for a person who has only initials."""
    if mention.organisation or mention.spelling.readings[0].is_full:
        return mention.spelling.key, mention.organisation
    return None


def join_by_full_name(mentions: list[Mention], groups: Groups) -> None:
    """One full name is one person, unless something shows that it is several: an identifier, a
    byline that has it twice, or several affiliations for a common name. Then evidence decides."""
    rarity = Rarity({m.spelling.readings[0] for m in mentions if m.counts})
    for rows in sharing(full_name_key(m) if m.counts else None for m in mentions):
        roots = list(dict.fromkeys(map(groups.root, rows)))
        if len(roots) == 1:
            continue
        first = mentions[rows[0]]
        common = rarity.namesakes(first.spelling.readings[0]) >= COMMON_NAME
        scattered = common and len({mentions[row].affiliation for row in rows} - {""}) > 1
        if first.organisation or not (scattered or any_excluded([groups[r] for r in roots])):
            join_each(groups, roots, Group.excludes)


def any_excluded(groups: list[Group]) -> bool:
    """Whether any two are known to be different people, without comparing each pair."""
    orcids = {group.orcid for group in groups if group.orcid}
    pins = {group.pin for group in groups if group.pin}
    ids = {pair for group in groups for pair in group.ids.items()}
    sources = {source for source, _ in ids}
    places = [place for group in groups for place in group.places]
    share_a_byline = len(places) > len(set(places))
    return len(orcids) > 1 or len(pins) > 1 or len(ids) > len(sources) or share_a_byline


def score_pairs(now: Round, floor: float, *, co_authored_only: bool) -> list[ScoredPair]:
    """The pairs whose log-odds pass the floor, the likeliest first."""
    pairs, evidence = now.evidence(now.candidates(co_authored_only=co_authored_only))
    if not len(pairs):
        return []
    odds = log_odds(evidence)
    order = np.argsort(-odds, kind="stable")[: (odds > floor).sum()]
    firsts, seconds = now.roots[pairs[order]].T.tolist()
    return list(map(ScoredPair, firsts, seconds, odds[order].tolist()))


def join_likely(groups: Groups, scored: list[ScoredPair]) -> int:
    """Join from the likeliest down, but not "P. Orlund" to Pia when Per is nearly as likely."""
    options = defaultdict(list)
    for first, second, odds in scored:
        options[first].append((second, odds))
        options[second].append((first, odds))

    def contested(row: int, partner: int, odds: float) -> bool:
        return any(
            other_odds > odds - CLEAR_LEAD
            and groups.root(other) not in (groups.root(row), groups.root(partner))
            and groups[other].contradicts(groups[partner])
            and not groups[other].contradicts(groups[row])
            for other, other_odds in options[row][:MAX_RIVALS]
        )

    joined = 0
    best: dict[int, int] = {}
    for first, second, odds in scored:
        if groups.root(first) == groups.root(second) or groups[first].contradicts(groups[second]):
            continue
        best.setdefault(first, second)
        best.setdefault(second, first)
        is_mutual = best[first] == second and best[second] == first
        if odds < SURE and not is_mutual:
            continue
        if not (contested(first, second, odds) or contested(second, first, odds)):
            groups.join(first, second)
            joined += 1
    return joined


def joining_key(mention: Mention) -> Hashable:
    """A name with only initials has a key too, but only on a paper that does not count."""
    key = full_name_key(mention)
    if key is None and not mention.counts:
        return mention.spelling.key
    return key


def join_uncounted(mentions: list[Mention], groups: Groups) -> None:
    """A name on a hidden or outside paper joins the first bearer of that very name, if it is a
    full name, and else only other such mentions."""
    if all(mention.counts for mention in mentions):
        return
    counted = {groups.root(row) for row, mention in enumerate(mentions) if mention.counts}
    for rows in sharing(map(joining_key, mentions)):
        roots = list(dict.fromkeys(map(groups.root, rows)))
        ours = [root for root in roots if root in counted]
        others = [root for root in roots if root not in counted]
        joining = ours + others if len(ours) == 1 else others
        join_each(groups, joining, Group.excludes)
        counted.update(map(groups.root, ours))
