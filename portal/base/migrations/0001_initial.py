import django.core.validators
import django.utils.timezone
from django.db import migrations, models

import portal.base.models.site


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Site",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        default="Groundswell", help_text="Heads the readers' pages.", max_length=80, verbose_name="name"
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("arabic", "Arabic"),
                            ("armenian", "Armenian"),
                            ("basque", "Basque"),
                            ("catalan", "Catalan"),
                            ("czech", "Czech"),
                            ("danish", "Danish"),
                            ("dutch", "Dutch"),
                            ("english", "English"),
                            ("esperanto", "Esperanto"),
                            ("estonian", "Estonian"),
                            ("finnish", "Finnish"),
                            ("french", "French"),
                            ("german", "German"),
                            ("greek", "Greek"),
                            ("hindi", "Hindi"),
                            ("hungarian", "Hungarian"),
                            ("indonesian", "Indonesian"),
                            ("irish", "Irish"),
                            ("italian", "Italian"),
                            ("lithuanian", "Lithuanian"),
                            ("nepali", "Nepali"),
                            ("norwegian", "Norwegian"),
                            ("persian", "Persian"),
                            ("polish", "Polish"),
                            ("portuguese", "Portuguese"),
                            ("romanian", "Romanian"),
                            ("russian", "Russian"),
                            ("serbian", "Serbian"),
                            ("sesotho", "Sesotho"),
                            ("spanish", "Spanish"),
                            ("swedish", "Swedish"),
                            ("tamil", "Tamil"),
                            ("turkish", "Turkish"),
                            ("yiddish", "Yiddish"),
                        ],
                        help_text="For stemming. Left empty, it is recognised from the articles. Chinese needs no setting.",
                        max_length=20,
                        verbose_name="language",
                    ),
                ),
                (
                    "hosts",
                    models.TextField(
                        blank=True,
                        help_text="The hosts of your news site, one a line. The tracker accepts pages on these only.",
                        validators=[portal.base.models.site.validate_hosts],
                        verbose_name="own hosts",
                    ),
                ),
                (
                    "search_parameters",
                    models.CharField(
                        default="q, s, query, search",
                        help_text="The URL parameters in which your site's own search carries the query.",
                        max_length=200,
                        verbose_name="search parameters",
                    ),
                ),
                (
                    "staff_networks",
                    models.TextField(
                        blank=True,
                        help_text="Addresses or ranges, one a line, whose visits are not counted.",
                        validators=[portal.base.models.site.validate_networks],
                        verbose_name="newsroom networks",
                    ),
                ),
                (
                    "private_hosts",
                    models.TextField(
                        blank=True,
                        help_text="Feeds and pages at private addresses are refused unless their host is listed here.",
                        validators=[portal.base.models.site.validate_hosts],
                        verbose_name="private hosts that may be fetched",
                    ),
                ),
                (
                    "identity_days",
                    models.PositiveIntegerField(
                        default=30,
                        help_text="After this, who searched or clicked is removed from the log. Counts and topics stay.",
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="days to keep identities",
                    ),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        help_text="Who or what uses it.", max_length=100, unique=True, verbose_name="name"
                    ),
                ),
                ("scopes", models.JSONField(default=list, verbose_name="scopes")),
                (
                    "expires",
                    models.DateTimeField(blank=True, help_text="Left empty, never.", null=True, verbose_name="expires"),
                ),
                ("opening", models.CharField(editable=False, max_length=10, verbose_name="starts with")),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("made", models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name="made")),
                ("last_used", models.DateTimeField(editable=False, null=True, verbose_name="last used")),
            ],
            options={
                "verbose_name": "API token",
                "ordering": ["name"],
            },
        ),
    ]
