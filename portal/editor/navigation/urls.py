from django.urls import path

from portal.editor.navigation import moving, paths, sections

urlpatterns = [
    path("paths/", paths.paths, name="paths"),
    path("sections/", sections.sections, name="sections"),
    path("sections/<int:pk>/sitemap.xml", sections.sitemap_file, name="sitemap"),
    path("sections/<int:pk>/crawl/", sections.crawl, name="crawl"),
    path("sections/move/<int:pk>/", moving.move, name="move_page"),
]
