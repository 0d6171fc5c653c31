from django.db import migrations, models

RECORD = "scholars.sourcerecord"


class Migration(migrations.Migration):
    dependencies = [("scholars", "0011_move_records")]

    operations = [
        migrations.RemoveConstraint("paper", "one_paper_an_id"),
        migrations.RemoveField("paper", "created_by"),
        migrations.AlterField(
            "paper",
            "duplicate_of",
            models.ForeignKey(
                "scholars.paper", models.SET_NULL, "folded", db_index=False, null=True
            ),
        ),
        migrations.AddIndex(
            "paper",
            models.Index(
                condition=~models.Q(hidden_because=""),
                fields=["hidden_because"],
                name="paper_by_hidden_because",
            ),
        ),
        migrations.RenameField("change", "paper", "record"),
        migrations.AlterField(
            "change", "record", models.OneToOneField(RECORD, models.CASCADE, related_name="+")
        ),
        migrations.RenameField("matchkey", "paper", "record"),
        migrations.AlterField("matchkey", "record", models.ForeignKey(RECORD, models.CASCADE, "+")),
        migrations.AlterField(
            "pair", "first", models.ForeignKey(RECORD, models.CASCADE, "+", db_index=False)
        ),
        migrations.AlterField("pair", "second", models.ForeignKey(RECORD, models.CASCADE, "+")),
    ]
