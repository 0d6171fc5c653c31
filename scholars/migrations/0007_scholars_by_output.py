from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scholars", "0006_reuse"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="scholar",
            index=models.Index(
                fields=["-paper_count", "id", "organisation", "opted_out", "ours"],
                name="scholar_by_output",
            ),
        ),
    ]
