from portal.config.backups.command import BackupCommand
from portal.config.backups.saving import back_up


class Command(BackupCommand):
    help = "Save the whole site to one file, while it runs. The file holds logins and readers' queries."
    done = "Backed up to"
    work = staticmethod(back_up)
