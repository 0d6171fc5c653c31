from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("recommender", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="library",
            name="analysed_by",
            field=models.IntegerField(default=1),
        ),
        migrations.AddField(
            model_name="publication",
            name="edits",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="publication",
            name="field_ids",
            field=models.JSONField(default=list),
        ),
    ]
