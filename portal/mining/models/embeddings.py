from django.db import models

from portal.articles.models import Article


class Embedding(models.Model):
    """An article's vector, computed once for each model and wording."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="embedding")
    digest = models.BigIntegerField()  # of the model's name and the text that it was given
    vector = models.BinaryField()  # float16, little-endian

    def __str__(self) -> str:
        return f"embedding of article {self.article_id}"
