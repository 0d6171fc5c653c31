from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scholars", "0008_handles"),
    ]

    operations = [
        migrations.AddField(
            model_name="source",
            name="full_again_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="source",
            name="full_every_days",
            field=models.IntegerField(
                choices=[(7, "Weekly"), (30, "Monthly"), (0, "Only when asked")], default=7
            ),
        ),
        migrations.AddField(
            model_name="source",
            name="last_full_harvest",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="source",
            name="missing",
            field=models.IntegerField(default=0),
        ),
    ]
