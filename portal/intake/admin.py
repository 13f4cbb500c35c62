import portal.intake.feeds.admin
import portal.intake.uploads.admin  # noqa: F401
