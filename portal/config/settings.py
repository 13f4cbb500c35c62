"""The one settings file. `docs/configuration.md` lists the environment variables that it reads."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from portal.api.settings import REST_FRAMEWORK, SPECTACULAR_SETTINGS  # noqa: F401
from portal.config import environment as env
from portal.config import logs

DATA_DIR = env.data_folder()
_PACKAGE = Path(__file__).resolve().parents[1]
ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent  # a wheel, or a checkout

DATABASE_URL = env.text("DATABASE_URL")
REDIS_URL = env.redis_url()
PRODUCTION = bool(DATABASE_URL or REDIS_URL)
if PRODUCTION and not env.text("SECRET_KEY"):
    raise ImproperlyConfigured(
        "With DATABASE_URL or REDIS_URL, set SECRET_KEY too: one long random text for all hosts."
    )
SECRET_KEY = env.text("SECRET_KEY") or env.generated_secret_key(DATA_DIR)

DEBUG = env.switch("GROUNDSWELL_DEBUG", False)
LOCAL_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*env.hosts("ALLOWED_HOSTS"), *LOCAL_HOSTS]
PROXIES = env.number("GROUNDSWELL_PROXIES", 0)
HTTPS = env.switch("GROUNDSWELL_HTTPS", PRODUCTION)
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_REDIRECT_EXEMPT = [""]  # `front_door` has redirected already, sparing this machine's own requests
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_REFERRER_POLICY = "strict-origin-when-cross-origin"  # by this the tracker knows a view that came from here
SECURE_HSTS_SECONDS = 30 * 86_400 if HTTPS else 0
# We speak no TLS ourselves, so HTTPS means that a proxy does. Without its header, the redirect would never end.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES or HTTPS else None

WEB_PROCESSES = env.number("GROUNDSWELL_WEB_PROCESSES", min(os.cpu_count() or 1, 4) if DATABASE_URL else 1, least=1)
WEB_THREADS = env.number("GROUNDSWELL_WEB_THREADS", 4, least=1)
BACKGROUND_JOBS = env.number("GROUNDSWELL_BACKGROUND_JOBS", 4, least=1)
READER_RATE = env.number("GROUNDSWELL_READER_RATE", 600)
EMBEDDING_MODEL = env.text("GROUNDSWELL_EMBEDDING_MODEL")
METRICS_TOKEN = env.text("GROUNDSWELL_METRICS_TOKEN")
LOG_LEVEL, LOG_FORMAT = logs.level(), logs.style()
API_RATE = env.number("GROUNDSWELL_API_RATE", 600)

TIME_ZONE = env.time_zone("GROUNDSWELL_TIME_ZONE")
LANGUAGE_CODE = env.language("GROUNDSWELL_LANGUAGE")
LOCALE_PATHS = [DATA_DIR / "locale"]

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.postgresql(DATABASE_URL)
    if DATABASE_URL
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "groundswell.sqlite3",
        # Taking the write lock at the start lets a transaction wait for it, where an upgrade would fail at once.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 60, "init_command": "PRAGMA journal_mode=WAL"},
    }
}
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "portal.config.cache.ForgivingRedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
        }
    }

INSTALLED_APPS = [
    "portal.config",
    "portal.reader",
    "portal.editor",
    "portal.api",
    "portal.alerts",
    "portal.coverage",
    "portal.navigation",
    "portal.mining",
    "portal.search",
    "portal.intake",
    "portal.activity",
    "portal.articles",
    "portal.base",
    "django.contrib.admin.apps.SimpleAdminConfig",  # the URLs load the admin, so commands start without it
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "portal.config.middleware.front_door",
    "django.middleware.security.SecurityMiddleware",
    "portal.config.middleware.compress_static",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "portal.base.middleware.content_security_policy",
    "portal.editor.zones.viewer_zone",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "portal.config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "portal.base.context.site",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # served from the package, so there is no collectstatic step

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "portal.reader.accounts.network_key"
AXES_VERBOSE = False
AXES_LOCKOUT_TEMPLATE = "reader/locked_out.html"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"ours": {"()": logs.Formatter}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "ours"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "portal": {"level": LOG_LEVEL},
        "axes": {"level": "ERROR"},  # its warnings name users
        "trafilatura": {"level": "CRITICAL"},  # it complains of every page that holds no story
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # a page that is not found is no fault of ours
    },
}
