import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import portal.base.fields
import portal.navigation.models.trees


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("articles", "0001_initial"),
        ("mining", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Filing",
            fields=[
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="filing",
                        serialize=False,
                        to="articles.article",
                    ),
                ),
                ("section", models.CharField(max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="SiteTree",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "home",
                    models.CharField(
                        max_length=2048,
                        unique=True,
                        validators=[portal.navigation.models.trees.validate_address],
                        verbose_name="home page",
                    ),
                ),
                (
                    "folder",
                    models.CharField(
                        blank=True,
                        help_text="A saved copy on the workers' disk, read in place of a crawl. It holds the site's index.html.",
                        max_length=4096,
                        verbose_name="folder",
                    ),
                ),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("dmst", "Minimum spanning tree"),
                            ("sps", "Shortest paths"),
                            ("bfs", "Breadth-first search"),
                        ],
                        default="dmst",
                        max_length=10,
                        verbose_name="method",
                    ),
                ),
                (
                    "max_pages",
                    models.PositiveIntegerField(
                        default=5000,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50000),
                        ],
                        verbose_name="most pages",
                    ),
                ),
                ("max_depth", models.PositiveIntegerField(default=50, verbose_name="most clicks from the home page")),
                (
                    "every",
                    portal.base.fields.SpanField(
                        blank=True,
                        default=datetime.timedelta(days=1),
                        help_text="Such as 6h or 7d. Left empty, only when an editor asks.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(datetime.timedelta(seconds=3600))],
                        verbose_name="crawl every",
                    ),
                ),
                ("requested", models.DateTimeField(editable=False, null=True, verbose_name="crawl asked for")),
                ("tried", models.DateTimeField(editable=False, null=True, verbose_name="last tried")),
                ("built", models.DateTimeField(editable=False, null=True, verbose_name="last built")),
                ("changed", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("error", models.TextField(blank=True, editable=False, verbose_name="error")),
                ("left_out", models.JSONField(default=list, editable=False)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="PathResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("data", models.JSONField()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="path_results", to="mining.run"
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="mining.topic"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SectionReaders",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("changed", models.DateTimeField()),
                ("readers", models.JSONField()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="section_readers", to="mining.run"
                    ),
                ),
                (
                    "tree",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="navigation.sitetree"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SitePage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=2048)),
                ("url", models.CharField(max_length=2048)),
                ("name", models.TextField()),
                ("found_under", models.CharField(blank=True, max_length=2048)),
                ("confidence", models.FloatField()),
                ("paging", models.BooleanField(default=False)),
                (
                    "tree",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pages", to="navigation.sitetree"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("tree", "key"), name="site_page_key")],
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("page", models.CharField(max_length=2048, verbose_name="page")),
                ("parent", models.CharField(max_length=2048, verbose_name="put under")),
                ("made", models.DateTimeField(auto_now=True, verbose_name="made")),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tree",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="moves", to="navigation.sitetree"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("tree", "page"), name="one_move_a_page")],
            },
        ),
    ]
