"""Signing in and out. django-axes locks a name on one network after five wrong passwords."""

from functools import wraps
from ipaddress import IPv6Address
from typing import Any

from django.contrib.auth import views
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from portal.activity.networks import client_address
from portal.activity.rules import current_rules
from portal.activity.visitors import Visitor
from portal.base.roles import Role, View, allow

ATTEMPTS = 30  # a minute from one client, whatever the names


def network_key(request: HttpRequest) -> str:
    """What django-axes stores in place of an address, in the form that its column takes."""
    return str(IPv6Address(current_rules().day_keys.network(client_address(request.META)) % 2**64))


def throttled(sign_in: View) -> View:
    """Stops one client from trying a common password on name after name."""

    @wraps(sign_in)
    def view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method == "POST" and not Visitor(request.META).within_rate("sign in", ATTEMPTS):
            return render(request, "reader/locked_out.html", status=429)
        return sign_in(request, *args, **kwargs)

    return view


class PasswordChange(SuccessMessageMixin, views.PasswordChangeView):
    template_name = "reader/password.html"
    success_url = reverse_lazy("home")
    success_message = _("Your password is changed.")


login = allow(Role.ANYONE)(throttled(views.LoginView.as_view(template_name="reader/login.html")))
logout = allow(Role.ANYONE)(views.LogoutView.as_view())
password = allow(Role.READER)(PasswordChange.as_view())
