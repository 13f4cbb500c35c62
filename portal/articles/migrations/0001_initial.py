import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import portal.articles.models.events
import portal.articles.models.sources
import portal.base.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Article",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("url", models.CharField(help_text="As it was first imported.", max_length=2048, verbose_name="URL")),
                ("external_id", models.CharField(blank=True, max_length=2048, verbose_name="external id")),
                ("title", models.CharField(blank=True, max_length=2000, verbose_name="title")),
                ("text", models.TextField(blank=True, verbose_name="text")),
                ("keywords", models.JSONField(blank=True, default=list, verbose_name="keywords")),
                (
                    "names",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="Lists of the people, organisations and places in it.",
                        verbose_name="names",
                    ),
                ),
                ("section", models.CharField(blank=True, max_length=200, verbose_name="section")),
                (
                    "published",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name="published"),
                ),
                (
                    "dated_by",
                    models.CharField(
                        choices=[
                            ("publisher", "Its publisher"),
                            ("click", "Its first click"),
                            ("import", "Its import"),
                        ],
                        default="publisher",
                        max_length=10,
                        verbose_name="dated by",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("article", "Article"),
                            ("section", "Section front"),
                            ("home", "Home page"),
                            ("other", "Other page"),
                        ],
                        default="article",
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                (
                    "visibility",
                    models.CharField(
                        choices=[("public", "Public"), ("monitor", "Monitor only"), ("withdrawn", "Withdrawn")],
                        default="public",
                        max_length=10,
                        verbose_name="visibility",
                    ),
                ),
                (
                    "stored",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name="stored"),
                ),
                ("fetched", models.DateTimeField(editable=False, null=True, verbose_name="page fetched")),
            ],
        ),
        migrations.CreateModel(
            name="ArticleChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("article_id", models.BigIntegerField()),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="PageRule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "pattern",
                    models.CharField(
                        help_text="A path such as /puzzles/*, or with its host, news.example/live/*. A star stands for anything. Where several patterns fit, the longest wins.",
                        max_length=500,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^\\S*[/.]\\S*$", "Write a path such as /puzzles/*, with no spaces."
                            )
                        ],
                        verbose_name="URL pattern",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("article", "Article"),
                            ("section", "Section front"),
                            ("home", "Home page"),
                            ("other", "Other page"),
                        ],
                        default="other",
                        help_text="Only articles are searched and form topics. Every kind counts in paths.",
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
            ],
            options={
                "verbose_name": "page rule",
                "ordering": ["pattern"],
            },
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200, unique=True, verbose_name="name")),
                (
                    "kind",
                    models.CharField(
                        choices=[("feed", "Feed or news sitemap"), ("mastodon", "Mastodon hashtag")],
                        default="feed",
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                (
                    "address",
                    models.CharField(
                        blank=True,
                        help_text="A feed, a news sitemap, or a home page whose feed is then found.",
                        max_length=2048,
                        validators=[portal.articles.models.sources.validate_address],
                        verbose_name="address",
                    ),
                ),
                (
                    "ours",
                    models.BooleanField(
                        default=True, help_text="Coverage sets our sources against the others.", verbose_name="ours"
                    ),
                ),
                (
                    "monitor_only",
                    models.BooleanField(
                        default=False,
                        help_text="Its articles count toward coverage and never reach readers.",
                        verbose_name="monitor only",
                    ),
                ),
                (
                    "full_text",
                    models.BooleanField(
                        default=False,
                        help_text="Fetch each new article's page, for a feed of summaries.",
                        verbose_name="fetch full text",
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        blank=True,
                        help_text="For dates that give none, as in Asia/Shanghai. Left empty, the site's.",
                        max_length=60,
                        validators=[portal.articles.models.sources.validate_zone],
                        verbose_name="time zone",
                    ),
                ),
                (
                    "interval",
                    portal.base.fields.SpanField(
                        default=datetime.timedelta(seconds=300),
                        validators=[portal.articles.models.sources.validate_interval],
                        verbose_name="poll every",
                    ),
                ),
                ("paused", models.BooleanField(default=False, verbose_name="paused")),
                (
                    "next_poll",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name="next poll"),
                ),
                ("last_poll", models.DateTimeField(editable=False, null=True, verbose_name="last poll")),
                ("last_success", models.DateTimeField(editable=False, null=True, verbose_name="last success")),
                (
                    "last_news",
                    models.DateTimeField(editable=False, null=True, verbose_name="last brought something new"),
                ),
                ("failures", models.PositiveIntegerField(default=0, editable=False, verbose_name="failures in a row")),
                ("outcome", models.TextField(blank=True, editable=False, verbose_name="last outcome")),
                ("memory", models.JSONField(default=dict, editable=False)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="PageFetch",
            fields=[
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="fetch",
                        serialize=False,
                        to="articles.article",
                    ),
                ),
                (
                    "due",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, null=True, verbose_name="due"
                    ),
                ),
                ("checked", models.DateTimeField(null=True, verbose_name="last tried")),
                ("failures", models.PositiveSmallIntegerField(default=0, verbose_name="failures")),
                ("error", models.TextField(blank=True, verbose_name="error")),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("article", "Article"),
                            ("section", "Section front"),
                            ("home", "Home page"),
                            ("other", "Other page"),
                        ],
                        max_length=10,
                        verbose_name="kind found",
                    ),
                ),
            ],
            options={
                "verbose_name": "page fetch",
                "verbose_name_plural": "page fetches",
            },
        ),
        migrations.CreateModel(
            name="ArticleUrl",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=2048, unique=True)),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="urls", to="articles.article"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200, unique=True, verbose_name="name")),
                (
                    "query",
                    models.CharField(
                        help_text="An article belongs if it has all of these words. Put commas between alternatives: harbour fire, dock blaze.",
                        max_length=1000,
                        verbose_name="search",
                    ),
                ),
                ("starts", models.DateTimeField(verbose_name="starts")),
                (
                    "ends",
                    models.DateTimeField(
                        blank=True, help_text="Leave empty while it goes on.", null=True, verbose_name="ends"
                    ),
                ),
                (
                    "window",
                    portal.base.fields.SpanField(
                        blank=True,
                        help_text="How far back attention counts, from 1h to 31d. Left empty, the whole event, up to 31d.",
                        null=True,
                        validators=[portal.articles.models.events.validate_span],
                        verbose_name="window",
                    ),
                ),
                (
                    "bucket",
                    portal.base.fields.SpanField(
                        blank=True,
                        help_text="The step of its charts and of the burst measure, from 1h to 31d. Left empty, the site's.",
                        null=True,
                        validators=[portal.articles.models.events.validate_span],
                        verbose_name="bucket",
                    ),
                ),
                ("edited", models.DateTimeField(auto_now=True)),
                ("matched", models.DateTimeField(editable=False, null=True)),
                ("articles", models.ManyToManyField(editable=False, related_name="events", to="articles.article")),
            ],
            options={
                "ordering": ["-starts"],
            },
        ),
        migrations.AddField(
            model_name="article",
            name="source",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="articles",
                to="articles.source",
            ),
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(
                condition=models.Q(("external_id", ""), _negated=True), fields=["external_id"], name="article_external"
            ),
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(condition=models.Q(("title", "")), fields=["id"], name="article_bare"),
        ),
    ]
