"""What the classifier guessed about papers, for the review lists."""

from django.db import models


class Guess(models.Model):
    """What the classifier thought of a paper. Builds replace it until staff have answered it."""

    paper = models.OneToOneField("Paper", models.CASCADE, primary_key=True, related_name="+")
    score = models.FloatField()
    terms = models.JSONField()  # the keys of the deciding words and word pairs

    class Meta:
        abstract = True


class Suggestion(Guess):
    NONE_FITS = "none"
    FILED = "filed:"  # and then the subjects, one a line

    subjects = models.JSONField()  # the likeliest first
    verdict = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.subjects[0]

    @property
    def filed_under(self) -> list[str]:
        if not self.verdict.startswith(self.FILED):
            return []
        return self.verdict.removeprefix(self.FILED).split("\n")


class Suspicion(Guess):
    """Why a record was held. The verdict is the paper's `screening`."""

    def __str__(self) -> str:
        return f"paper {self.paper_id}"
