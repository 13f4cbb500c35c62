import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.config.settings")
_django = get_wsgi_application()

from portal.reader import clicks, upkeep  # noqa: E402  (they need the models)

upkeep.start()
application = clicks.ahead_of(_django)
