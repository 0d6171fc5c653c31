from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("recommender", "0002_fields"),
        ("scholars", "0008_handles"),
    ]

    operations = [
        migrations.AddField(
            model_name="interest",
            name="own_papers",
            field=models.ManyToManyField(related_name="+", to="scholars.paper"),
        ),
        migrations.AddField(
            model_name="interest",
            name="retired_papers",
            field=models.JSONField(default=list),
        ),
    ]
