import portal.intake.feeds.admin  # noqa: F401
