from django.urls import include, path

from portal.editor.views import (
    approvals,
    compare,
    curation,
    decide,
    desk,
    mining,
    top,
    topic,
    topics,
    unmet,
    withdrawals,
)

app_name = "editor"
urlpatterns = [
    path("desk/", desk.desk, name="desk"),
    path("desk/seen/", desk.seen, name="seen"),
    path("topics/", topics.topics, name="topics"),
    path("topics/<int:pk>/", topic.topic, name="topic"),
    path("timeline/", topics.timeline, name="timeline"),
    path("topics/<int:pk>/edit/", curation.edit, name="edit"),
    path("unmet/", unmet.unmet, name="unmet"),
    path("compare/", compare.comparison, name="compare"),
    path("top/", top.top, name="top"),
    path("curation/", curation.curation, name="curation"),
    path("approvals/", approvals.approvals, name="approvals"),
    path("withdrawn/", withdrawals.withdrawals, name="withdrawals"),
    path("decide/<slug:action>/", decide.decide, name="decide"),
    path("mine/", mining.mine, name="mine"),
    path("", include("portal.editor.coverage.urls")),
    path("", include("portal.editor.navigation.urls")),
]
