from django.urls import include, path

from portal.reader import accounts, clicks, pages

urlpatterns = [
    path("", pages.home, name="home"),
    path("search/", pages.search, name="search"),
    path("go/<int:pk>/", clicks.go, name="go"),
    path("suggest/", pages.suggest, name="suggest"),
    path("related/<int:pk>/", pages.related_articles, name="related"),
    path("trending/", include("portal.reader.trending.urls")),
    path("robots.txt", pages.robots),
    path("login/", accounts.login, name="login"),
    path("logout/", accounts.logout, name="logout"),
    path("password/", accounts.password, name="password"),
]
