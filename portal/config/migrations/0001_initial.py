from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("queue", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("time", models.DateTimeField()),
            ],
        ),
    ]
