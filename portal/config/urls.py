from django.contrib import admin
from django.urls import include, path

from portal.config.health import healthz
from portal.config.metrics import metrics
from portal.reader.accounts import throttled

admin.autodiscover()
admin.site.login = throttled(admin.site.login)  # type: ignore[method-assign, assignment]
admin.site.site_header = admin.site.site_title = "Groundswell"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    path("admin/", admin.site.urls),
    path("api/", include("portal.api.urls")),
    path("", include("portal.reader.urls")),
    path("", include("portal.editor.urls")),
]
