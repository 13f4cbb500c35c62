from portal.intake.management.importing import ImportCommand


class Command(ImportCommand):
    help = (
        "Import short posts from tables with the columns time and text, "
        "and optionally author, url, likes, reposts, comments and followers."
    )
    kind = "posts"
