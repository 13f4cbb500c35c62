"""The API's part of the settings."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "portal.api.access.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["portal.api.access.HasScope"],
    "DEFAULT_THROTTLE_CLASSES": ["portal.api.access.Throttle"],
    "DEFAULT_PAGINATION_CLASS": "portal.api.paging.NewestFirst",
    "DEFAULT_PARSER_CLASSES": ["portal.api.bodies.BoundedJSON"],
    "DEFAULT_RENDERER_CLASSES": ["portal.api.bodies.JSON"],
    "DEFAULT_SCHEMA_CLASS": "portal.api.schema.Schema",
    "DEFAULT_METADATA_CLASS": None,
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Groundswell API",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "ENUM_NAME_OVERRIDES": {
        "PageKind": "portal.articles.models.Article.Kind",
        "SourceKind": "portal.articles.models.Source.Kind",
        "CurationKind": "portal.mining.models.Curation.Kind",
    },
    "COMPONENT_SPLIT_REQUEST": True,
}
