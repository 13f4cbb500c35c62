from django.contrib import admin

from portal.articles.models import Source

admin.site.register(Source)
