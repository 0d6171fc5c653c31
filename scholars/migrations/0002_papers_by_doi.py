import django.db.models.functions.text
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scholars", "0001_initial"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(django.db.models.functions.text.Lower("doi"), name="paper_by_doi"),
        ),
    ]
