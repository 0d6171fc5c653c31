import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("recommender", "0006_reader_for_every_account"),
        ("scholars", "0014_citations"),
    ]

    operations = [
        migrations.CreateModel(
            name="OpenAlexSwitch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("on", models.BooleanField(default=False)),
                ("day", models.DateField(null=True)),
                ("with_key", models.BooleanField(default=False)),
                ("spent", models.IntegerField(default=0)),
                ("remaining", models.IntegerField(default=0)),
                ("last_attempt", models.DateTimeField(null=True)),
                ("failures", models.IntegerField(default=0)),
                ("done_for", models.DateField(null=True)),
                ("revision", models.BigIntegerField(default=0)),
                ("outcome", models.TextField(blank=True)),
                ("coverage", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="NewWork",
            fields=[
                ("openalex_id", models.TextField(primary_key=True, serialize=False)),
                ("found", models.DateField()),
                (
                    "found_by",
                    models.TextField(
                        choices=[
                            ("abstract", "Abstract"),
                            ("citing ours", "Citing Ours"),
                            ("citing cited", "Citing Cited"),
                            ("topic", "Topic"),
                            ("retractions", "Retractions"),
                        ]
                    ),
                ),
                (
                    "paper",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="scholars.paper",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.TextField(
                        choices=[
                            ("abstract", "Abstract"),
                            ("citing ours", "Citing Ours"),
                            ("citing cited", "Citing Cited"),
                            ("topic", "Topic"),
                            ("retractions", "Retractions"),
                        ]
                    ),
                ),
                ("subject", models.TextField()),
                ("asked", models.DateField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "subject"), name="one_question")
                ],
            },
        ),
    ]
