"""Django settings. An admin changes them through the variables in docs/configuration.md."""

from pathlib import Path

from platformdirs import user_data_path

from collegia.accounts.settings import *  # noqa: F403
from collegia.accounts.settings import PUBLIC_HOSTS, SOCIALACCOUNT_PROVIDERS
from collegia.hosting import connections, data_folder, logs
from collegia.hosting.variables import env

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
ASSETS_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent
DEFAULT_DATA_DIR = user_data_path("collegia") if INSTALLED else ASSETS_DIR / "data"
DATA_DIR = Path(env.str("COLLEGIA_DATA_DIR", "") or DEFAULT_DATA_DIR).expanduser().resolve()
data_folder.prepare(DATA_DIR)

SITE_NAME = env.str("COLLEGIA_SITE_NAME", "")
DEMO = env.bool("COLLEGIA_DEMO", False)
DEBUG = env.bool("COLLEGIA_DEBUG", False)
SECRET_KEY = data_folder.secret_key(DATA_DIR)
NAMED_HOSTS = [host.strip() for host in env.list("COLLEGIA_ALLOWED_HOSTS", default=[])]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *NAMED_HOSTS, *PUBLIC_HOSTS]
CSRF_TRUSTED_ORIGINS = [f"https://{host}" for host in NAMED_HOSTS + PUBLIC_HOSTS]
MAX_UPLOAD_BYTES = 2 * 1024**3
MAX_LIBRARY_BYTES = 50 * 1024**2
PRIVATE_HOSTS = env.list("COLLEGIA_PRIVATE_HOSTS", default=[])
API_RATE = env.count("COLLEGIA_API_RATE", 1200)
OPENALEX_URL = env.text("COLLEGIA_OPENALEX_URL") or "https://api.openalex.org"
OPENALEX_KEY = env.text("COLLEGIA_OPENALEX_KEY")

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "ninja",  # or it would load the files of its viewer from another host
    "keywords",
    "scholars",
    "recommender",
    "collegia",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    *(f"allauth.socialaccount.providers.{name}" for name in SOCIALACCOUNT_PROVIDERS),
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "collegia.hosting.logs.log_requests",
    "collegia.hosting.middleware.content_security_policy",
    "collegia.pages.common.repeats.ActOnce",
    "collegia.pages.common.refusals.lead_to_sign_in",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "collegia.api.common.middleware.guard_api",
    "collegia.hosting.middleware.limit_request_size",
    "collegia.hosting.middleware.RefuseNullCharacters",
    "collegia.hosting.middleware.SignInOnly",
]
CSRF_FAILURE_VIEW = "collegia.pages.common.refusals.csrf_failure"
# Not in a cookie, which is lost with the first answer to a double click.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
ROOT_URLCONF = "collegia.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["collegia.templatetags.listing", "collegia.templatetags.writing"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "collegia.pages.common.context.site",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "uploads"

DATABASES = {"default": connections.database(env.text("COLLEGIA_DATABASE_URL"), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# On disk, so that all web processes count sign-in attempts together, and know what was sent.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "cache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    "sent-forms": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "cache" / "sent-forms",
        "TIMEOUT": 14 * 24 * 3600,  # as long as a sign-in lasts
        "OPTIONS": {"MAX_ENTRIES": 5000},
    },
    "worked-out": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": 3600,
        "OPTIONS": {"MAX_ENTRIES": 3000},
    },
}
USE_I18N = False
TIME_ZONE = "UTC"
LOGGING = logs.configuration(env.text("COLLEGIA_LOG_FORMAT"))

TASK_APP = "collegia.celery"
REDIS_URL = env.text("COLLEGIA_BROKER_URL")
globals().update(connections.broker(REDIS_URL, DATA_DIR))
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# A prefork child may not start processes, and on one machine text analysis wants every core.
CELERY_WORKER_POOL = "solo"
# What is due is read from the database, so beat needs no file, and two beats do no harm.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": 2 * seconds}}
    for task, seconds in (
        ("recommender.tasks.catch_up", 60),
        ("recommender.tasks.send_digests", 3600),
        ("scholars.tasks.harvest_due_sources", 60),
    )
}
