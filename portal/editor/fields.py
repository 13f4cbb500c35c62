from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from portal.mining.models import Topic


class TopicsField(forms.ModelChoiceField):
    """The first `most` of several ids, in the order given."""

    widget = forms.MultipleHiddenInput

    def __init__(self, most: int) -> None:
        unknown = {"invalid_choice": _("One of those topics does not exist.")}
        super().__init__(Topic.objects.filter(overridden=False), required=False, error_messages=unknown)
        self.most = most

    def clean(self, value: Any) -> Any:
        return list(map(super().clean, [pk for pk in dict.fromkeys(value or ()) if pk][: self.most]))
