import datetime

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Alert",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(editable=False, max_length=100, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("growing", "Growing"),
                            ("watched", "Watched term"),
                            ("unmet", "Unmet demand"),
                            ("digest", "Morning digest"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("title", models.TextField(verbose_name="title")),
                ("body", models.TextField(verbose_name="body")),
                ("queries", models.JSONField(default=list, editable=False)),
                ("raised", models.DateTimeField(db_index=True, verbose_name="raised")),
            ],
        ),
        migrations.CreateModel(
            name="AlertSettings",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "portal_address",
                    models.URLField(
                        blank=True,
                        help_text="For the links in messages: https://search.news.example.",
                        verbose_name="this portal’s address",
                    ),
                ),
                (
                    "watched_terms",
                    models.TextField(
                        blank=True,
                        help_text="One a line. Any topic or unmet demand that mentions one is announced, whatever its size.",
                        verbose_name="watched terms",
                    ),
                ),
                (
                    "share",
                    models.PositiveSmallIntegerField(
                        default=15,
                        help_text="A growing topic is announced once this percentage of the last two hours’ readers have read it.",
                        verbose_name="share of readers",
                    ),
                ),
                (
                    "fewest_readers",
                    models.PositiveIntegerField(
                        default=10,
                        help_text="For a growing topic in those two hours, and for unmet demand.",
                        verbose_name="fewest readers",
                    ),
                ),
                (
                    "digest_time",
                    models.TimeField(
                        default=datetime.time(7, 0),
                        help_text="In the site’s time zone.",
                        verbose_name="time of the digest",
                    ),
                ),
            ],
            options={
                "verbose_name": "alert settings",
                "verbose_name_plural": "alert settings",
            },
        ),
        migrations.CreateModel(
            name="Destination",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "address",
                    models.CharField(
                        help_text="Mail: mailtos://USER:PASSWORD@news.example?smtp=smtp.news.example&amp;to=desk@news.example. Slack: the incoming webhook’s URL. Any other https:// address is sent JSON.",
                        max_length=2000,
                        verbose_name="address",
                    ),
                ),
                ("alerts", models.BooleanField(default=True, verbose_name="gets alerts")),
                ("digest", models.BooleanField(default=False, verbose_name="gets the morning digest")),
                (
                    "quiet_from",
                    models.TimeField(
                        blank=True,
                        help_text="In the site’s time zone. Alerts wait, then come together.",
                        null=True,
                        verbose_name="quiet from",
                    ),
                ),
                ("quiet_until", models.TimeField(blank=True, null=True, verbose_name="quiet until")),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("due", models.DateTimeField(db_index=True, null=True, verbose_name="next try")),
                ("attempts", models.PositiveSmallIntegerField(default=0, verbose_name="attempts")),
                ("sent", models.DateTimeField(null=True, verbose_name="sent")),
                ("error", models.TextField(blank=True, verbose_name="error")),
                (
                    "alert",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deliveries", to="alerts.alert"
                    ),
                ),
                (
                    "destination",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deliveries", to="alerts.destination"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
            },
        ),
    ]
