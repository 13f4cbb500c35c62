from portal.activity import keys, retention
from portal.base.jobs import periodic


@periodic(60)
def delete_old_salts() -> None:
    keys.delete_old_salts()


@periodic(6 * 3600)
def remove_old_identities() -> None:
    retention.remove_old_identities()
