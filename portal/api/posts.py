from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.batches import Batch, answer
from portal.api.endpoints import Endpoint
from portal.api.fields import Moment, optional_text
from portal.base.models import Scope
from portal.intake.posts import PostRecord, save_posts
from portal.intake.report import Report


class PostSerializer(serializers.Serializer):
    time = Moment()
    text = serializers.CharField()
    author = optional_text()
    url = optional_text()
    external_id = optional_text("Without it, a post is known again by its time, author and text.")
    likes = serializers.IntegerField(required=False, min_value=0)
    reposts = serializers.IntegerField(required=False, min_value=0)
    comments = serializers.IntegerField(required=False, min_value=0)
    followers = serializers.IntegerField(required=False, min_value=0)


BATCH = Batch(PostSerializer, 10_000)


class Posts(Endpoint):
    needs = {"POST": Scope.WRITE_POSTS}

    @BATCH.documented("Send short posts, in which themes are found.\nA post that is sent again is updated.")
    def post(self, request: Request) -> Response:
        records, faults = BATCH.read(request.data, PostRecord)
        report = Report()
        report.reject(faults)
        report.count(save_posts(records.values()))
        return answer(report)


urlpatterns = [path("posts/", Posts.as_view(), name="posts")]
