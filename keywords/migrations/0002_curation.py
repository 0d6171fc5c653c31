import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("keywords", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="BlockedPhrase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("spelling", models.TextField(unique=True)),
            ],
        ),
        migrations.AddField(
            model_name="topic",
            name="hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="topic",
            name="is_field",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="topic",
            name="merged_into",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="absorbed",
                to="keywords.topic",
            ),
        ),
        migrations.AddField(
            model_name="topic",
            name="name",
            field=models.TextField(blank=True),
        ),
    ]
