from django.urls import path

from portal.editor.coverage import balance, stories, themes

urlpatterns = [
    path("coverage/", balance.coverage, name="coverage"),
    path("stories/", stories.stories, name="stories"),
    path("stories/<int:pk>/", stories.story, name="story"),
    path("themes/", themes.themes, name="themes"),
    path("themes/<int:pk>/", themes.theme, name="theme"),
]
