import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scholars", "0005_duplicates"),
    ]

    operations = [
        migrations.CreateModel(
            name="ReuseIndex",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.IntegerField()),
                ("checksum", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Reuse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("share", models.FloatField()),
                ("shingles", models.BinaryField()),
                (
                    "verdict",
                    models.TextField(
                        blank=True,
                        choices=[
                            ("", "Undecided"),
                            ("fine", "Fine"),
                            ("follow-up", "To follow up"),
                        ],
                    ),
                ),
                ("current", models.BooleanField(default=True)),
                (
                    "paper",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="scholars.paper",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="scholars.paper",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("paper", "source"), name="one_reuse_a_pair")
                ],
            },
        ),
    ]
