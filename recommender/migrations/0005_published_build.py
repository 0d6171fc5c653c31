from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("recommender", "0004_anchor_decisions")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Publication", "PublishedBuild"),
                migrations.AlterModelTable("publishedbuild", "recommender_publication"),
            ]
        )
    ]
