from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from portal.base.admin import ReadOnlyAdmin
from portal.navigation.models import Move, SiteTree
from portal.navigation.tasks import request_crawl


@admin.register(SiteTree)
class SiteTreeAdmin(admin.ModelAdmin):
    list_display = ["home", "built", "error"]
    readonly_fields = ["requested", "tried", "built", "error"]

    def save_model(self, request: HttpRequest, obj: SiteTree, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        request_crawl(obj)


@admin.register(Move)
class MoveAdmin(ReadOnlyAdmin):
    list_display = ["page", "parent", "by", "made"]
    list_select_related = ["by"]
    search_fields = ["page", "parent"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request, obj)  # or its tree could not be deleted
