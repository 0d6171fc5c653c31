"""Give a reader to each account that has none. New accounts get theirs as they are made."""

from typing import Any

from django.conf import settings
from django.db import migrations


def make_readers(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    Reader = apps.get_model("recommender", "Reader")
    users = apps.get_model(settings.AUTH_USER_MODEL).objects.using(database)
    missing = users.filter(reader=None).order_by("pk").values_list("pk", flat=True)
    Reader.objects.using(database).bulk_create(Reader(user_id=pk) for pk in missing)


class Migration(migrations.Migration):
    dependencies = [("recommender", "0005_published_build")]

    operations = [migrations.RunPython(make_readers, migrations.RunPython.noop)]
