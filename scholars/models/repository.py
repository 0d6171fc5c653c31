"""The state of the repository as a whole."""

from django.db import models
from django.dispatch import Signal

records_edited = Signal()  # sent once a change that was made from a page is stored
# Receivers give those of the `pks` that someone has saved or the like, and that must not be lost.
asking_what_is_kept = Signal()


class Repository(models.Model):
    """One row that counts changes, so that derived data can tell whether it has seen them all."""

    revision = models.BigIntegerField(default=0)
    resolved_revision = models.BigIntegerField(default=0)  # up to which authors are resolved
    # A migration sets this when the rules for works have changed. See `scholars.works.upgrading`.
    works_outdated = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"revision {self.revision}"

    @classmethod
    def get(cls) -> "Repository":
        return cls.objects.first() or cls(pk=1)

    @classmethod
    def note_change(cls) -> None:
        if not cls.objects.update(revision=models.F("revision") + 1):
            cls.objects.create(pk=1, revision=1)

    @classmethod
    def note_change_outside(cls) -> None:
        """For a change to derived papers, which has no bearing on who is who."""
        cls.note_change()
        following = models.F("revision")
        cls.objects.filter(resolved_revision=following - 1).update(resolved_revision=following)

    @classmethod
    def invalidate_identities(cls) -> None:
        """For when grounds on which people were told apart are gone: all are resolved anew."""
        cls.objects.update(resolved_revision=0)
