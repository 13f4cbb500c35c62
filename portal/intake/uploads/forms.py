from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from portal.intake.files.options import column_choice, encoding_name, site_origin, url_template, zone_name
from portal.intake.models import Upload
from portal.intake.uploads.staging import LARGEST_UPLOAD

TOO_LARGE = format_lazy(
    _("An upload may have {} MiB. Compress it with gzip, or import it on the command line."), LARGEST_UPLOAD >> 20
)
_ONLY_FOR = {"source": ["articles"], "site": ["articles", "clicks"], "url_template": ["clicks"]}


class _Option(forms.CharField):
    """Is checked as on the command line, whose name for it messages about a file use."""

    def __init__(self, label: Any, help_text: Any, parse: Callable[[str], Any] = str) -> None:
        super().__init__(label=label, help_text=help_text, required=False, max_length=500)
        self._parse = parse

    def clean(self, value: Any) -> Any:
        try:
            return (text := super().clean(value)) and self._parse(text)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map("=".join, value.items())) if isinstance(value, dict) else value


class OptionsForm(forms.Form):
    timezone = _Option(_("Time zone"), _("--timezone: of times that name none, such as Europe/Berlin."), zone_name)
    date_order = forms.ChoiceField(
        label=_("Date order"),
        help_text=_("--date-order: settles whether 03/04/2026 is in April or March."),
        choices=[
            ("", _("As the file shows")),
            ("dmy", _("Day first")),
            ("mdy", _("Month first")),
            ("ymd", _("Year first")),
        ],
        required=False,
    )
    column = _Option(
        _("Columns"),
        _("--column: the file’s names for columns that were not recognised, as in time=logged, user=member."),
        lambda text: dict(map(column_choice, text.split(","))),
    )
    encoding = _Option(_("Encoding"), _("--encoding: such as utf-8 or cp1251."), encoding_name)
    source = _Option(_("Source"), _("--source: of articles that name none."))
    site = _Option(_("Site"), _("--site: completes URLs that are paths alone, as in an access log."), site_origin)
    url_template = _Option(
        _("URL template"), _("--url-template: turns UBI object ids into URLs: https://HOST/{id}."), url_template
    )

    def __init__(self, upload: Upload, data: Any = None) -> None:
        super().__init__(data, initial=upload.options)
        for name, kinds in _ONLY_FOR.items():
            if upload.kind not in kinds:
                del self.fields[name]


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _Files(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [forms.FileField.clean(self, file) for file in data or [None]]


class UploadForm(forms.Form):
    kind = forms.ChoiceField(label=_("The files hold"), choices=Upload.Kind, initial=Upload.Kind.CLICKS)
    file = _Files(
        label=_("Files"),
        help_text=_("CSV, JSON, Excel, access logs, UBI or feeds, gzipped or not."),
        widget=_FilesInput({"data-largest": LARGEST_UPLOAD, "data-too-large": TOO_LARGE}),
    )
