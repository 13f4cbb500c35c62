import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("articles", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Post",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("identity", models.BigIntegerField(editable=False, unique=True)),
                ("time", models.DateTimeField(db_index=True)),
                ("text", models.TextField()),
                ("author", models.CharField(blank=True, max_length=200)),
                ("url", models.CharField(blank=True, max_length=2048, verbose_name="URL")),
                ("likes", models.PositiveBigIntegerField(default=0)),
                ("reposts", models.PositiveBigIntegerField(default=0)),
                ("comments", models.PositiveBigIntegerField(default=0)),
                ("followers", models.PositiveBigIntegerField(default=0)),
                ("stored", models.DateTimeField(db_index=True, default=django.utils.timezone.now, editable=False)),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="posts",
                        to="articles.source",
                    ),
                ),
            ],
        ),
    ]
