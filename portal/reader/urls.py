from django.urls import include, path

from portal.reader import accounts, clicks, pages, privacy, setup, tracker

urlpatterns = [
    path("", pages.home, name="home"),
    path("search/", pages.search, name="search"),
    path("go/<int:pk>/", clicks.go, name="go"),
    path("suggest/", pages.suggest, name="suggest"),
    path("related/<int:pk>/", pages.related_articles, name="related"),
    path("trending/", include("portal.reader.trending.urls")),
    path("robots.txt", pages.robots),
    path("tracker.js", tracker.script, name="tracker"),
    path("collect/", tracker.collect, name="collect"),
    path("setup/", setup.page, name="setup"),
    path("privacy/", privacy.page, name="privacy"),
    path("privacy/my-data.json", privacy.export, name="my_data"),
    path("privacy/erase/", privacy.erase, name="erase_me"),
    path("opt-out/", privacy.opt_out, name="opt_out"),
    path("opt-in/", privacy.opt_in, name="opt_in"),
    path("login/", accounts.login, name="login"),
    path("logout/", accounts.logout, name="logout"),
    path("password/", accounts.password, name="password"),
]
