from django.urls import path
from django.views.generic import RedirectView

from portal.base.roles import Role, allow
from portal.editor.views import mining, topic, topics

app_name = "editor"
urlpatterns = [
    path("desk/", allow(Role.EDITOR)(RedirectView.as_view(url="/topics/")), name="desk"),
    path("topics/", topics.topics, name="topics"),
    path("topics/<int:pk>/", topic.topic, name="topic"),
    path("timeline/", topics.timeline, name="timeline"),
    path("mine/", mining.mine, name="mine"),
]
