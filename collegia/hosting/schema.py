"""How far a database has been migrated."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model


class NewerDatabase(Exception):
    pass


class Schema:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        """Raises NewerDatabase if a later release has migrated it."""
        self.executor = MigrationExecutor(database)
        self.loader = self.executor.loader
        self.applied = sorted(self.loader.applied_migrations)
        known = set(self.loader.disk_migrations)
        for squashed in self.loader.replacements.values():
            known.update(squashed.replaces)
        if unknown := [".".join(key) for key in self.applied if key not in known]:
            raise NewerDatabase(
                f"a newer release has written to this database ({unknown[-1]}). "
                "Install that release, or restore a backup from before it"
            )

    def is_behind(self) -> bool:
        return bool(self.executor.migration_plan(self.loader.graph.leaf_nodes()))

    def models(self) -> list[type[Model]]:
        """As its tables stand, which may not be as today's code has them."""
        state = self.loader.project_state([key for key in self.applied if key in self.loader.graph])
        return list(state.apps.get_models(include_auto_created=True))
