from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from portal.base.roles import Role, allow


@allow(Role.ANYONE)
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 while this process can serve pages. Readers need no broker, so only the database is asked."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
