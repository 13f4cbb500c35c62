from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from portal.alerts.models import Alert, AlertSettings, Delivery, Destination
from portal.alerts.sending import NotSent, send, service_at
from portal.base.admin import ReadOnlyAdmin, SingletonAdmin

admin.site.register(AlertSettings, SingletonAdmin)


class DestinationForm(forms.ModelForm):
    def clean_address(self) -> str:
        try:
            service_at(self.cleaned_data["address"])
        except NotSent as error:
            raise forms.ValidationError(str(error)) from None
        return self.cleaned_data["address"]


@admin.register(Destination)
class DestinationAdmin(admin.ModelAdmin):
    form = DestinationForm
    list_display = ["name", "alerts", "digest", "quiet_from", "quiet_until"]  # an address holds a password
    actions = ["send_test"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its deliveries go with it, though no one may delete those singly."""
        listed, counts, _lacking, protected = super().get_deleted_objects(objs, request)
        return listed, counts, set(), protected

    @admin.action(description=_("Send a test message"), permissions=["change"])
    def send_test(self, request: HttpRequest, destinations: QuerySet[Destination]) -> None:
        for destination in destinations:
            try:
                send(destination, str(_("A test from Groundswell")), str(_("Alerts will arrive here.")))
            except NotSent as error:
                messages.error(request, f"{destination}: {error}")
            else:
                messages.success(request, _("Sent to %(name)s.") % {"name": destination})


@admin.register(Alert)
class AlertAdmin(ReadOnlyAdmin):
    list_display = ["raised", "kind", "title"]
    list_filter = ["kind"]


@admin.register(Delivery)
class DeliveryAdmin(ReadOnlyAdmin):
    list_display = ["alert", "destination", "sent", "attempts", "due", "error"]
    list_filter = ["destination"]
    list_select_related = ["alert", "destination"]
