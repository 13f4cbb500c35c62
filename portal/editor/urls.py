from django.urls import path
from django.views.generic import RedirectView

from portal.base.roles import Role, allow

app_name = "editor"
urlpatterns = [
    path("desk/", allow(Role.EDITOR)(RedirectView.as_view(url="/topics/")), name="desk"),
]
