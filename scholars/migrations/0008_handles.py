import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models

from scholars.database.bulk import insert_rows
from scholars.records.identifiers import handles_in


def index_stored_papers(apps: Apps, editor: object) -> None:
    links = apps.get_model("scholars", "Paper").objects.values_list(
        "pk", "identifiers", "url", "doi"
    )
    rows = (
        (pk, name) for pk, ids, *others in links.iterator() for name in handles_in(ids + others)
    )
    insert_rows(apps.get_model("scholars", "Handle"), ["paper_id", "name"], rows)


class Migration(migrations.Migration):
    dependencies = [
        ("scholars", "0007_scholars_by_output"),
    ]

    operations = [
        migrations.CreateModel(
            name="Handle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField(db_index=True)),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="scholars.paper",
                    ),
                ),
            ],
        ),
        migrations.RunPython(index_stored_papers, migrations.RunPython.noop),
    ]
