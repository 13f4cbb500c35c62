import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("articles", "0002_post"),
        ("mining", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Curation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("rename", "Renamed"),
                            ("merge", "Merged"),
                            ("split", "Split"),
                            ("pin", "Pinned"),
                            ("hide", "Hid"),
                            ("approve", "Approved for readers"),
                            ("add_article", "Added an article"),
                            ("remove_article", "Removed an article"),
                            ("block_term", "Blocked a term"),
                            ("make_event", "Made an event"),
                            ("pin_to_query", "Pinned an article to a query"),
                            ("assign", "Assigned unmet demand"),
                        ],
                        max_length=20,
                        verbose_name="kind",
                    ),
                ),
                ("text", models.CharField(blank=True, max_length=500, verbose_name="text")),
                ("articles", models.JSONField(default=list)),
                ("queries", models.JSONField(default=list)),
                ("by", models.CharField(max_length=150, verbose_name="by")),
                ("made", models.DateTimeField(default=django.utils.timezone.now, verbose_name="made")),
                ("undone_by", models.CharField(blank=True, max_length=150, verbose_name="undone by")),
                ("undone", models.DateTimeField(null=True, verbose_name="undone")),
                (
                    "event",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="articles.event"
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="mining.topic"
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="curations",
                        to="mining.topic",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "indexes": [models.Index(fields=["kind", "text"], name="curation_text")],
            },
        ),
    ]
