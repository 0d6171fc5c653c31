"""The subjects in use, the suggestions that await staff, and their answers."""

from collections import Counter, defaultdict

from django.db.models import Exists, OuterRef, QuerySet

from keywords.runtime.batches import batched
from scholars.classification.algorithms.thresholds import moved_threshold
from scholars.models import Paper, Suggestion
from scholars.works.editing import revert, save_edits, set_edits
from scholars.works.work import works_at

THRESHOLD = 0.05


def threshold() -> float:
    answered = Suggestion.objects.exclude(verdict="").defer("terms")
    verdicts = ((one.score, one.subjects[0] in one.filed_under) for one in answered)
    return moved_threshold(THRESHOLD, verdicts)


def open_suggestions() -> QuerySet[Suggestion]:
    unfiled = Paper.objects.ours().filter(pk=OuterRef("paper"), subjects=[])
    return Suggestion.objects.filter(Exists(unfiled), verdict="")


def suggested_subjects() -> dict[int, list[str]]:
    """For each paper whose best subject passes the threshold."""
    return dict(open_suggestions().filter(score__gte=threshold()).values_list("pk", "subjects"))


def subjects_in_use() -> tuple[dict[int, list[str]], Counter[str]]:
    """Our filed papers' subjects, each in its commonest spelling, and how many papers each has."""
    filed = Paper.objects.ours().exclude(subjects=[])
    given = dict(filed.values_list("pk", "subjects"))
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for subjects in given.values():
        for subject in subjects:
            spellings[subject.casefold()][subject] += 1
    usual = {plain: max(uses, key=uses.__getitem__) for plain, uses in spellings.items()}
    of_paper = {}
    for pk, subjects in given.items():
        respelled = [usual[subject.casefold()] for subject in subjects]
        of_paper[pk] = list(dict.fromkeys(respelled))
    return of_paper, Counter(subject for own in of_paper.values() for subject in own)


def file_papers(verdicts: dict[int, str]) -> dict[int, str]:
    """Filing is an edit, which later imports leave alone. Gives the verdicts that are replaced."""
    before = {}
    for pks in batched(verdicts):
        suggestions = list(Suggestion.objects.filter(pk__in=pks))
        works = works_at(pks)
        for suggestion in suggestions:
            work = works[suggestion.pk]
            was_filed = suggestion.filed_under
            before[suggestion.pk] = suggestion.verdict
            suggestion.verdict = verdicts[suggestion.pk]
            if suggestion.filed_under:
                set_edits(work, {"subjects": suggestion.filed_under})
            elif work.edits.get("subjects") == was_filed:
                # Subjects that were edited by hand since then are not the desk's to take back.
                revert(work, ["subjects"])
        Suggestion.objects.bulk_update(suggestions, ["verdict"])
        save_edits(works.values())
    return before
