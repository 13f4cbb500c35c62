from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from portal.base.models import Scope, Token


class TokenForm(forms.ModelForm):
    scopes = forms.MultipleChoiceField(label=_("Scopes"), choices=Scope.choices, widget=forms.CheckboxSelectMultiple)


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin):
    form = TokenForm
    list_display = ["name", "opening", "scope_list", "made", "last_used", "expires"]

    @admin.display(description=_("scopes"))
    def scope_list(self, token: Token) -> str:
        return ", ".join(token.scopes)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change:
            obj.save()
        else:
            obj.secret = obj.issue()

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: str | None = None) -> HttpResponse:
        """A page of its own, since a message would carry the secret through a cookie."""
        context = {"title": _("Copy the token now"), "secret": obj.secret, "opts": self.opts}
        return TemplateResponse(request, "api/new_token.html", self.admin_site.each_context(request) | context)
