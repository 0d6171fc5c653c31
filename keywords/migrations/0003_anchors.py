from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("keywords", "0002_curation"),
    ]

    operations = [
        migrations.AddField(
            model_name="topic",
            name="label",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="topic",
            name="newest_paper",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="topic",
            name="papers",
            field=models.JSONField(default=list),
        ),
    ]
