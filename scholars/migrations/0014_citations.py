from typing import Any

from django.db import migrations, models


def key() -> Any:
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def ask_for_a_build(apps: Any, schema_editor: Any) -> None:
    """It links the papers that are here already."""
    if apps.get_model("scholars", "SourceRecord").objects.exclude(references=[]).exists():
        apps.get_model("scholars", "Repository").objects.update(revision=models.F("revision") + 1)


class Migration(migrations.Migration):
    dependencies = [
        ("scholars", "0013_enrichments"),
    ]

    operations = [
        migrations.CreateModel(
            name="ReferentKey",
            fields=[
                ("id", key()),
                ("key", models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="paper",
            name="linked",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="paper",
            name="rewritings",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(model_name="paper", name="unedited", field=models.JSONField(null=True)),
        migrations.AlterField(
            model_name="paper",
            name="hidden_because",
            field=models.TextField(
                choices=[
                    ("folded", "Folded into another paper"),
                    ("rejected", "Rejected by staff"),
                    ("staff", "Withdrawn by staff"),
                    ("source", "Withdrawn by its source"),
                    ("dropped", "Dropped by its source"),
                    ("unconfirmed", "Not known to be public"),
                    ("doubtful", "May be a copy of a withdrawn paper"),
                    ("held", "Held by screening"),
                    ("waiting", "Waiting to be screened"),
                    ("uncited", "No longer cited here"),
                ],
                db_default="",
                default="",
            ),
        ),
        migrations.CreateModel(
            name="AwaitedKey",
            fields=[
                ("id", key()),
                ("key", models.BigIntegerField(db_index=True)),
                (
                    "citing",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="+", to="scholars.paper"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PaperKey",
            fields=[
                ("id", key()),
                ("key", models.BigIntegerField(db_index=True)),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="+", to="scholars.paper"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Referent",
            fields=[
                ("id", key()),
                ("ambiguous", models.BooleanField(db_default=False)),
                ("settled", models.BooleanField(db_default=True)),
                ("described", models.DateTimeField(null=True)),
                ("discovered", models.BooleanField(db_default=False)),
                ("doi", models.TextField()),
                ("openalex", models.TextField()),
                ("pmid", models.TextField()),
                ("title", models.BigIntegerField()),
                ("year", models.IntegerField()),
                ("author", models.TextField()),
                ("venue", models.TextField()),
                (
                    "paper",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=models.SET_NULL,
                        related_name="+",
                        to="scholars.paper",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Citation",
            fields=[
                ("id", key()),
                ("first_seen", models.DateTimeField()),
                (
                    "citing",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="+", to="scholars.paper"
                    ),
                ),
                (
                    "referent",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=models.CASCADE,
                        related_name="+",
                        to="scholars.referent",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="paper",
            name="referent",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=models.DO_NOTHING,
                related_name="+",
                to="scholars.referent",
            ),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("linked", False)), fields=["linked"], name="paper_by_linked"
            ),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("rewritings", 0), _negated=True),
                fields=["rewritings"],
                name="paper_by_rewritings",
            ),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("referent__isnull", False)),
                fields=["referent"],
                name="paper_by_referent",
            ),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("referent", None)), fields=["id"], name="paper_recorded"
            ),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("outside", False)), fields=["id"], name="paper_ours"
            ),
        ),
        migrations.AddField(
            model_name="referentkey",
            name="referent",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="+", to="scholars.referent"
            ),
        ),
        migrations.AddIndex(
            model_name="referent",
            index=models.Index(
                condition=models.Q(("paper__isnull", False)),
                fields=["paper"],
                name="referent_by_paper",
            ),
        ),
        migrations.AddIndex(
            model_name="referent",
            index=models.Index(
                condition=models.Q(("ambiguous", True)),
                fields=["ambiguous"],
                name="referent_by_ambiguous",
            ),
        ),
        migrations.AddIndex(
            model_name="referent",
            index=models.Index(
                condition=models.Q(("settled", False)),
                fields=["settled"],
                name="referent_by_settled",
            ),
        ),
        migrations.AddIndex(
            model_name="citation",
            index=models.Index(fields=["referent", "citing"], name="citation_by_referent"),
        ),
        migrations.RunPython(ask_for_a_build, migrations.RunPython.noop),
    ]
