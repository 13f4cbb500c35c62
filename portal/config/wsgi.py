import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.config.settings")
_django = get_wsgi_application()

from portal.reader import shortcut, upkeep  # noqa: E402  (they need the models)

upkeep.start()
application = shortcut.ahead_of(_django)
