import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scholars", "0003_checking"),
    ]

    operations = [
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                (
                    "paper",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="scholars.paper",
                    ),
                ),
                ("score", models.FloatField()),
                ("terms", models.JSONField()),
                ("subjects", models.JSONField()),
                ("verdict", models.TextField(blank=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Suspicion",
            fields=[
                (
                    "paper",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="scholars.paper",
                    ),
                ),
                ("score", models.FloatField()),
                ("terms", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
