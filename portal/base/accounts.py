import secrets

from django.contrib.auth.models import Group, User
from django.db import transaction

from portal.base.roles import EDITORS


@transaction.atomic
def add_user(name: str, role: str, email: str = "") -> str:
    """Make an admin, an editor or a reader, and return their generated password. Raises ValidationError."""
    password = secrets.token_urlsafe(15)
    user = User(username=name, email=email, is_staff=role == "admin", is_superuser=role == "admin")
    user.set_password(password)
    user.full_clean()
    user.save()
    if role == "editor":
        user.groups.add(Group.objects.get(name=EDITORS))
    return password
