"""Settings, URLs, Celery and the commands that run the whole site."""
