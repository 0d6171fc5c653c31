"""Records, as their sources gave them."""

from django.db import models

from scholars.models.descriptions import Description
from scholars.models.papers import Paper


class SourceRecord(Description):
    """What one source says of a work, under one id. Staff's edits never change it."""

    id = models.BigIntegerField(primary_key=True)  # that of the Paper row which it brought
    source = models.TextField()
    local_id = models.TextField()
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="records")
    created_by = models.ForeignKey("Import", models.PROTECT, related_name="records")

    # `scholars.importing.statements.Statement` explains these.
    outside = models.BooleanField(db_default=False)
    indexed = models.BooleanField(db_default=False)
    harvested = models.BooleanField(db_default=False)
    unconfirmed = models.BooleanField(db_default=False)
    retracted = models.BooleanField(db_default=False)
    withdrawn = models.TextField(db_default="")

    # For each field that the source has changed or emptied, the latest import that did so.
    corrected = models.JSONField(default=dict)
    other_titles = models.JSONField(default=list)  # that it or its work has had: copies may too
    matched = models.BooleanField(db_default=False)  # against all others, since it last changed

    # What staff have decided about this record alone.
    withdrawal_overruled = models.BooleanField(db_default=False)
    retraction_overruled = models.BooleanField(db_default=False)
    left_out = models.BooleanField(db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["local_id", "source"], name="one_record_an_id")
        ]
        indexes = [
            models.Index(
                fields=["matched"], condition=models.Q(matched=False), name="record_by_matched"
            )
        ]

    @property
    def is_own(self) -> bool:
        """Whether the university itself says this."""
        return not (self.outside or self.indexed)

    @property
    def is_withdrawn(self) -> bool:
        return bool(self.withdrawn) and not self.withdrawal_overruled

    @property
    def is_retracted(self) -> bool:
        return self.retracted and not (self.retraction_overruled or self.left_out)

    @property
    def withdraws_its_work(self) -> bool:
        """An outside source or an index speaks for its own record alone."""
        return self.is_withdrawn and self.is_own and not self.left_out

    def add_title(self, title: str) -> None:
        if title != self.title and title not in self.other_titles:
            self.other_titles = [*self.other_titles, title]
            self.matched = False
