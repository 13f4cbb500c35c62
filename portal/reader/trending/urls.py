from django.urls import path

from portal.reader.trending import views

app_name = "trending"
urlpatterns = [
    path("", views.topics, name="topics"),
    path("<int:pk>/", views.topic, name="topic"),
    path("feed.atom", views.feed, name="feed"),
    path("widget/", views.widget, name="widget"),
]
