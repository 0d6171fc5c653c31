"""Staff's decisions on who is who, and the doubts that await one."""

from django.db import models

from scholars.models.people import Scholar


class Decision(models.Model):
    """Staff's word on who is who. It holds through its pins."""

    summary = models.TextField()
    people = models.JSONField()  # the keys of the scholars whom it fixes
    made = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.summary


class Pin(models.Model):
    """Fixes one name on one paper to a person. Of several on one name, the latest counts."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="pins")
    paper = models.ForeignKey("Paper", models.CASCADE, related_name="+")
    # The place alone would point to someone else after an author is added; the name finds them.
    advisor = models.BooleanField()
    position = models.IntegerField()
    name_key = models.TextField()
    scholar = models.ForeignKey(Scholar, models.PROTECT, related_name="+")
    before = models.ForeignKey(Scholar, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.name_key} on paper {self.paper_id}"


class Doubt(models.Model):
    """Two people who may be one. Derived: found anew whenever authors are resolved."""

    first = models.ForeignKey(Scholar, models.CASCADE, related_name="+")
    second = models.ForeignKey(Scholar, models.CASCADE, related_name="+")
    chance = models.FloatField()

    def __str__(self) -> str:
        return f"scholars {self.first_id} and {self.second_id}"
