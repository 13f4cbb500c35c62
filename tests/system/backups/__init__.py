"""A backup of each release, which every later release must restore. `make backup-fixture` makes this release's."""

from pathlib import Path

from django.contrib.auth.models import User

from portal.mining import curation
from tests.portal.factories import harbour_fire, mine

FOLDER = Path(__file__).parent
ADMIN, PASSWORD = "ada", "for this fixture only"
RENAMED = "The fire, as an editor named it"


def furnish():
    """Two topics, one of them renamed, and an admin."""
    harbour_fire()
    admin = User.objects.create_superuser(ADMIN, password=PASSWORD)
    curation.rename(admin, mine().findings.get(rank=1).topic, RENAMED)
