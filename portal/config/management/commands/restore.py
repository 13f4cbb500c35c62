from portal.config.backups.command import BackupCommand
from portal.config.backups.restoring import restore


class Command(BackupCommand):
    help = "Bring a backup into an empty site, on SQLite or PostgreSQL. It refuses a site that has data."
    done = "Restored"
    work = staticmethod(restore)
