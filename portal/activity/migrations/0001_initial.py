import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import portal.activity.models.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("articles", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Rollup",
            fields=[
                ("hour", models.IntegerField(primary_key=True, serialize=False)),
                ("stamp", models.BigIntegerField(default=0)),
                ("count", models.IntegerField(null=True)),
                ("rows", models.BinaryField(null=True)),
                ("sample", models.BinaryField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Secret",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("value", models.CharField(default=portal.activity.models.keys._random_key, max_length=64)),
                ("expires", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Tombstone",
            fields=[
                ("identity", models.BigIntegerField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Drop",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField(verbose_name="day")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("head", "HEAD request"),
                            ("prefetch", "Prefetch"),
                            ("crawler", "Crawler"),
                            ("preview", "Link preview"),
                            ("staff", "Editor or admin"),
                            ("staff_network", "Newsroom network"),
                            ("opted_out", "Opted out"),
                            ("privacy_signal", "Global Privacy Control"),
                            ("foreign_host", "Not one of your hosts"),
                            ("unknown_article", "Unknown article"),
                            ("malformed", "Malformed event"),
                            ("throttled", "Too many requests"),
                            ("not_stored", "Could not be stored"),
                            ("asset", "Image, script or other asset"),
                            ("error", "Error or redirect"),
                        ],
                        max_length=20,
                        verbose_name="reason",
                    ),
                ),
                ("count", models.PositiveBigIntegerField(default=0, verbose_name="count")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("day", "reason"), name="drop_day_reason")],
            },
        ),
        migrations.CreateModel(
            name="Search",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("time", models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name="time")),
                ("reader", models.BigIntegerField(verbose_name="reader key")),
                ("network", models.BigIntegerField(default=0, verbose_name="network key")),
                ("username", models.CharField(blank=True, max_length=200, verbose_name="username")),
                ("query", models.CharField(blank=True, max_length=500, verbose_name="query")),
                ("identity", models.BigIntegerField(editable=False, null=True)),
                (
                    "stored",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name="stored"),
                ),
                ("results", models.IntegerField(null=True, verbose_name="results")),
            ],
            options={
                "verbose_name_plural": "searches",
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("identity__isnull", False)), fields=("identity",), name="search_identity"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Click",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("time", models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name="time")),
                ("reader", models.BigIntegerField(verbose_name="reader key")),
                ("network", models.BigIntegerField(default=0, verbose_name="network key")),
                ("username", models.CharField(blank=True, max_length=200, verbose_name="username")),
                ("query", models.CharField(blank=True, max_length=500, verbose_name="query")),
                ("identity", models.BigIntegerField(editable=False, null=True)),
                (
                    "stored",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name="stored"),
                ),
                ("position", models.IntegerField(null=True, verbose_name="position")),
                (
                    "channel",
                    models.SmallIntegerField(
                        choices=[
                            (0, "Unknown"),
                            (1, "Site search"),
                            (2, "Internal link"),
                            (3, "Search engine"),
                            (4, "Social"),
                            (5, "Campaign"),
                            (6, "Direct"),
                            (7, "Trending box"),
                            (8, "Another site"),
                        ],
                        default=0,
                        verbose_name="channel",
                    ),
                ),
                ("referrer", models.CharField(blank=True, max_length=2048, verbose_name="referrer")),
                (
                    "article",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="clicks",
                        to="articles.article",
                    ),
                ),
                (
                    "search",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="clicks",
                        to="activity.search",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("identity__isnull", False)), fields=("identity",), name="click_identity"
                    )
                ],
            },
        ),
    ]
