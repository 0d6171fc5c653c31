from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scholars", "0012_point_at_records"),
    ]

    operations = [
        migrations.CreateModel(
            name="Enrichment",
            fields=[
                ("doi", models.TextField(primary_key=True, serialize=False)),
                ("asked", models.DateField()),
                ("openalex_id", models.TextField(blank=True)),
                ("title", models.TextField(blank=True)),
                ("abstract", models.TextField(blank=True)),
                ("references", models.JSONField(default=list)),
                ("open_access_url", models.TextField(blank=True)),
                ("retracted", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="paper",
            name="open_access_url",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.TextField(
                choices=[
                    ("preview", "Preview"),
                    ("import", "Import"),
                    ("undo", "Undo"),
                    ("harvest", "Harvest"),
                    ("openalex", "Fetch from OpenAlex"),
                    ("build", "Build"),
                    ("evaluation", "Evaluation"),
                ]
            ),
        ),
    ]
