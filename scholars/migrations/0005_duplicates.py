import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scholars", "0004_filing"),
    ]

    operations = [
        migrations.AddField(
            model_name="paper",
            name="copy_retracted",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="MatchKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.BigIntegerField(db_index=True)),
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
        migrations.CreateModel(
            name="Pair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("finding", models.TextField()),
                ("strength", models.IntegerField(default=0)),
                (
                    "verdict",
                    models.TextField(
                        blank=True,
                        choices=[
                            ("same", "Same work"),
                            ("versions", "Versions"),
                            ("different", "Different works"),
                        ],
                    ),
                ),
                (
                    "standing",
                    models.TextField(
                        blank=True,
                        choices=[
                            ("", "None"),
                            ("open", "Open"),
                            ("folded", "Folded"),
                            ("versions", "Versions"),
                        ],
                        db_index=True,
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="scholars.paper",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="scholars.paper",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("first", "second"), name="one_row_a_pair")
                ],
            },
        ),
    ]
