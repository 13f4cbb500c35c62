import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import portal.base.fields
import portal.mining.models.tuning


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("articles", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("threshold", models.CharField(max_length=30, verbose_name="threshold")),
                ("method", models.CharField(max_length=20, verbose_name="method")),
                ("before", models.FloatField(verbose_name="before")),
                ("after", models.FloatField(verbose_name="after")),
                ("marks", models.PositiveIntegerField(verbose_name="marks")),
                ("made", models.DateTimeField(auto_now_add=True, verbose_name="made")),
                ("reversed_by", models.CharField(blank=True, max_length=150, verbose_name="reversed by")),
            ],
        ),
        migrations.CreateModel(
            name="Embedding",
            fields=[
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="embedding",
                        serialize=False,
                        to="articles.article",
                    ),
                ),
                ("digest", models.BigIntegerField()),
                ("vector", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Publishing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "trending",
                    models.BooleanField(
                        default=True,
                        help_text="On the home page and at /trending/: headlines and editors’ titles of topics with five readers.",
                        verbose_name="show trending topics",
                    ),
                ),
                (
                    "needs_approval",
                    models.BooleanField(
                        default=False,
                        help_text="Of each topic, before readers see it.",
                        verbose_name="require an editor’s approval",
                    ),
                ),
                (
                    "feed",
                    models.BooleanField(default=False, help_text="At /trending/feed.atom.", verbose_name="Atom feed"),
                ),
                (
                    "widget",
                    models.BooleanField(
                        default=False,
                        help_text="At /trending/widget/, for an iframe on any other site.",
                        verbose_name="widget",
                    ),
                ),
            ],
            options={
                "verbose_name": "topics for readers",
                "verbose_name_plural": "topics for readers",
            },
        ),
        migrations.CreateModel(
            name="Tuning",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "method",
                    models.CharField(
                        choices=portal.mining.models.tuning.method_choices,
                        default="adaptive",
                        help_text="The paper's methods are there for comparison. On real logs they find little at their thresholds.",
                        max_length=20,
                        verbose_name="method",
                    ),
                ),
                (
                    "seed_threshold",
                    models.FloatField(
                        blank=True,
                        help_text="From 0 to 1. Raise it for fewer, surer topics. Left empty, the method's own.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="seed threshold",
                    ),
                ),
                (
                    "probability_threshold",
                    models.FloatField(
                        blank=True,
                        help_text="From 0 to 1. Raise it for fewer, surer supporting articles. Left empty, the method's own.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="probability threshold",
                    ),
                ),
                (
                    "window",
                    portal.base.fields.SpanField(
                        default=datetime.timedelta(days=1),
                        help_text="How far back attention counts, such as 6h, 24h or 7d. Baselines reach further.",
                        verbose_name="window",
                    ),
                ),
                (
                    "bucket",
                    portal.base.fields.SpanField(
                        default=datetime.timedelta(seconds=3600),
                        help_text="The step of the sparklines and of the paper's burst measure, such as 15m or 1h.",
                        verbose_name="bucket",
                    ),
                ),
                (
                    "interval",
                    portal.base.fields.SpanField(
                        default=datetime.timedelta(seconds=60),
                        help_text="How often topics are mined, such as 30s or 5m.",
                        validators=[portal.mining.models.tuning.validate_interval],
                        verbose_name="interval",
                    ),
                ),
                (
                    "embedding_model",
                    models.CharField(
                        blank=True,
                        help_text="Optional. The name of an ONNX sentence model on Hugging Face, such as Xenova/all-MiniLM-L6-v2, or a folder that holds one. It helps to group articles that share no words, and needs the embeddings extra.",
                        max_length=300,
                        verbose_name="embedding model",
                    ),
                ),
                (
                    "readjust",
                    models.BooleanField(
                        default=False,
                        help_text="Once a day, move each threshold by at most 0.05 toward the value that editors' marks suggest. Every move is listed under Adjustments, where it can be reversed.",
                        verbose_name="readjust by itself",
                    ),
                ),
            ],
            options={
                "verbose_name": "tuning",
                "verbose_name_plural": "tuning",
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("analysis", models.CharField(max_length=20, verbose_name="analysis")),
                ("method", models.CharField(max_length=20, verbose_name="method")),
                ("as_of", models.DateTimeField(verbose_name="as of")),
                (
                    "overridden",
                    models.BooleanField(
                        default=False, help_text="It overrode the admin's tuning.", verbose_name="experiment"
                    ),
                ),
                ("scheduled", models.BooleanField(default=False, verbose_name="scheduled")),
                ("window", portal.base.fields.SpanField(verbose_name="window")),
                ("bucket", portal.base.fields.SpanField(verbose_name="bucket")),
                ("seed_threshold", models.FloatField(verbose_name="seed threshold")),
                ("probability_threshold", models.FloatField(verbose_name="probability threshold")),
                (
                    "status",
                    models.CharField(
                        choices=[("done", "Done"), ("failed", "Failed")],
                        default="done",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("error", models.TextField(blank=True, verbose_name="error")),
                ("seconds", models.FloatField(default=0, verbose_name="seconds taken")),
                ("stored", models.DateTimeField(default=django.utils.timezone.now, verbose_name="stored")),
                ("fingerprint", models.CharField(blank=True, editable=False, max_length=200)),
                ("data", models.JSONField(default=dict, editable=False)),
                (
                    "event",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to="articles.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Topic",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("method", models.CharField(max_length=20)),
                ("overridden", models.BooleanField(default=False)),
                ("title", models.TextField(verbose_name="title")),
                ("first_seen", models.DateTimeField(verbose_name="first seen")),
                ("last_seen", models.DateTimeField(db_index=True, verbose_name="last seen")),
                ("articles", models.JSONField(default=list)),
                ("attention", models.JSONField(default=list)),
                ("merged_at", models.DateTimeField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="topics",
                        to="articles.event",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="absorbed",
                        to="mining.topic",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("article", models.BigIntegerField(default=0, verbose_name="article")),
                ("right", models.BooleanField(verbose_name="right")),
                ("score", models.FloatField(verbose_name="score")),
                ("by", models.CharField(max_length=150, verbose_name="by")),
                ("made", models.DateTimeField(auto_now=True, verbose_name="made")),
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="marks", to="mining.topic"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rank", models.PositiveIntegerField()),
                ("missed_because", models.CharField(blank=True, max_length=40)),
                ("title", models.TextField()),
                ("category", models.CharField(blank=True, max_length=200)),
                ("score", models.FloatField()),
                ("confidence", models.FloatField()),
                ("readers", models.PositiveIntegerField()),
                ("readers_in_a_day", models.PositiveIntegerField(default=0)),
                ("stage", models.CharField(blank=True, max_length=20)),
                ("likely_hot", models.BooleanField(default=False)),
                ("seed", models.BigIntegerField()),
                ("articles", models.JSONField()),
                ("queries", models.JSONField()),
                ("phrases", models.JSONField(default=list)),
                ("angles", models.JSONField(default=list)),
                ("signals", models.JSONField(default=list)),
                ("channels", models.JSONField(default=dict)),
                ("series", models.JSONField()),
                ("history", models.JSONField()),
                ("stages", models.JSONField(default=list)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="findings", to="mining.run"
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="findings",
                        to="mining.topic",
                    ),
                ),
            ],
            options={
                "ordering": ["rank"],
            },
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["analysis", "event", "as_of"], name="run_lookup"),
        ),
        migrations.AddConstraint(
            model_name="mark",
            constraint=models.UniqueConstraint(fields=("topic", "article"), name="one_mark_each"),
        ),
    ]
