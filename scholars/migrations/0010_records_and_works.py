"""Make room for records apart from works. The next two migrations move the data and tidy up."""

from django.db import migrations, models

HIDDEN_BECAUSE = [
    ("folded", "Folded into another paper"),
    ("rejected", "Rejected by staff"),
    ("staff", "Withdrawn by staff"),
    ("source", "Withdrawn by its source"),
    ("dropped", "Dropped by its source"),
    ("unconfirmed", "Not known to be public"),
    ("doubtful", "May be a copy of a withdrawn paper"),
    ("held", "Held by screening"),
    ("waiting", "Waiting to be screened"),
]
FLAGS = (
    *("outside", "indexed", "harvested", "unconfirmed", "retracted", "matched"),
    *("withdrawal_overruled", "retraction_overruled", "left_out"),
)
TEXTS = ("type", "date", "venue", "volume", "issue", "pages", "language", "doi", "url")
LISTS = ("other_titles", "authors", "advisors", "keywords", "identifiers", "subjects", "references")


class Migration(migrations.Migration):
    dependencies = [("scholars", "0009_full_harvests")]

    operations = [
        migrations.RenameField("paper", "overridden", "edits"),
        migrations.RenameField("paper", "copy_retracted", "version_retracted"),
        migrations.RenameField("pin", "family_key", "name_key"),
        migrations.AddField(
            "paper",
            "hidden_because",
            models.TextField(choices=HIDDEN_BECAUSE, db_default="", default=""),
        ),
        migrations.AddField(
            "paper", "withdrawn_by_upgrade", models.BooleanField(db_default=False, default=False)
        ),
        migrations.AddField("repository", "works_outdated", models.BooleanField(default=False)),
        migrations.AddField("scholar", "chosen_name", models.TextField(db_default="", default="")),
        migrations.AddField(
            "scholar", "opt_out_in_doubt", models.BooleanField(db_default=False, default=False)
        ),
        migrations.AddField(
            "scholar",
            "opted_out_with",
            models.ForeignKey("scholars.scholar", models.SET_NULL, null=True, related_name="+"),
        ),
        migrations.CreateModel(
            name="OptedOutName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("given", models.TextField()),
                ("family", models.TextField()),
                (
                    "scholar",
                    models.ForeignKey("scholars.scholar", models.CASCADE, related_name="+"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SourceRecord",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("source", models.TextField()),
                ("local_id", models.TextField()),
                ("paper", models.ForeignKey("scholars.paper", models.CASCADE, "records")),
                ("created_by", models.ForeignKey("scholars.import", models.PROTECT, "records")),
                *((name, models.BooleanField(db_default=False)) for name in FLAGS),
                ("withdrawn", models.TextField(db_default="")),
                ("corrected", models.JSONField(default=dict)),
                ("year", models.IntegerField(blank=True, null=True)),
                ("title", models.TextField()),
                *((name, models.TextField(blank=True)) for name in TEXTS),
                *((name, models.JSONField(default=list)) for name in LISTS),
                ("abstract", models.TextField(blank=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(matched=False),
                        fields=["matched"],
                        name="record_by_matched",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("local_id", "source"), name="one_record_an_id")
                ],
            },
        ),
    ]
