import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scholars", "0002_papers_by_doi"),
    ]

    operations = [
        migrations.AddField(
            model_name="paper",
            name="checked",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="paper",
            name="duplicate_of",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="copies",
                to="scholars.paper",
            ),
        ),
        migrations.AddField(
            model_name="paper",
            name="screening",
            field=models.TextField(
                choices=[
                    ("", "Passed"),
                    ("waiting", "Waiting"),
                    ("held", "Held"),
                    ("accepted", "Accepted"),
                    ("rejected", "Rejected"),
                ],
                db_default="",
                default="",
            ),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("checked", False)), fields=["checked"], name="paper_by_checked"
            ),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("screening", ""), _negated=True),
                fields=["screening"],
                name="paper_by_screening",
            ),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("duplicate_of__isnull", False)),
                fields=["duplicate_of"],
                name="paper_by_duplicate_of",
            ),
        ),
    ]
