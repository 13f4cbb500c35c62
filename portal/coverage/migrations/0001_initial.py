import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("articles", "0001_initial"),
        ("mining", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Story",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("overridden", models.BooleanField(default=False, verbose_name="experiment")),
                ("title", models.TextField(verbose_name="title")),
                ("first_seen", models.DateTimeField(verbose_name="first seen")),
                ("last_seen", models.DateTimeField(db_index=True, verbose_name="last seen")),
                ("members", models.JSONField(default=list, editable=False)),
                ("born", models.FloatField(editable=False, null=True)),
                ("base", models.FloatField(editable=False, null=True)),
                ("earlier", models.JSONField(default=list, editable=False)),
                (
                    "event",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="articles.event",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="coverage.story",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "stories",
            },
        ),
        migrations.CreateModel(
            name="Arrival",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="articles.article"
                    ),
                ),
                (
                    "story",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="arrivals", to="coverage.story"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoryFinding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rank", models.PositiveIntegerField()),
                ("weight", models.FloatField()),
                ("stage", models.CharField(max_length=20)),
                ("stages", models.JSONField()),
                ("likely_hot", models.BooleanField()),
                ("index", models.JSONField()),
                ("articles", models.JSONField()),
                ("reprints", models.JSONField()),
                ("phrases", models.JSONField()),
                ("terms", models.TextField()),
                ("ours", models.PositiveIntegerField()),
                ("exposed", models.PositiveIntegerField()),
                ("theirs", models.PositiveIntegerField()),
                ("rivals", models.JSONField()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to="mining.run"
                    ),
                ),
                (
                    "story",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="findings", to="coverage.story"
                    ),
                ),
            ],
            options={
                "ordering": ["rank"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Theme",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("overridden", models.BooleanField(default=False, verbose_name="experiment")),
                ("title", models.TextField(verbose_name="title")),
                ("first_seen", models.DateTimeField(verbose_name="first seen")),
                ("last_seen", models.DateTimeField(db_index=True, verbose_name="last seen")),
                ("members", models.JSONField(default=list, editable=False)),
                (
                    "event",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="articles.event",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="coverage.theme",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ThemeFinding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rank", models.PositiveIntegerField()),
                ("weight", models.FloatField()),
                ("stage", models.CharField(max_length=20)),
                ("stages", models.JSONField()),
                ("likely_hot", models.BooleanField()),
                ("words", models.JSONField()),
                ("size", models.PositiveIntegerField()),
                ("engagement", models.FloatField()),
                ("leading", models.JSONField()),
                ("series", models.JSONField()),
                ("chapters", models.JSONField()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to="mining.run"
                    ),
                ),
                (
                    "theme",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="findings", to="coverage.theme"
                    ),
                ),
            ],
            options={
                "ordering": ["rank"],
                "abstract": False,
            },
        ),
    ]
