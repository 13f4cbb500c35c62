"""Log lines, as JSON or as text, that hold no reader's query or address."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

from portal.config import environment

_QUERY_STRING = re.compile(r"\?[^\s=]+=\S*")
_IPV4 = r"\b\d{1,3}(?:\.\d{1,3}){3}\b"
_IPV6 = r"(?<![\w:])(?:(?:[0-9a-f]{1,4}:){7}|(?:[0-9a-f]{0,4}:){1,6}:)[0-9a-f:]*(?:\.\d+)*"
_ADDRESS = re.compile(f"{_IPV4}|{_IPV6}", re.IGNORECASE)
# These speak of disks and servers. Any other exception may quote the data that it choked on.
_OF_THE_MACHINE = {"OSError", "OperationalError", "InterfaceError", "ConnectionError", "ImproperlyConfigured"}


def level() -> str:
    return environment.choice("GROUNDSWELL_LOG_LEVEL", "warning", "debug", "info", "error").upper()


def style() -> str:
    styles = ["json", "text"] if environment.text("DATABASE_URL") else ["text", "json"]
    return environment.choice("GROUNDSWELL_LOG_FORMAT", *styles)


class Formatter(logging.Formatter):
    """It reads the environment itself, because the web server's main process loads no Django settings."""

    def __init__(self) -> None:
        super().__init__()
        self.as_json = style() == "json"
        self.discreet = level() != "DEBUG"

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": self._message(record),
        }
        if record.exc_info and (error := record.exc_info[1]):
            fields["error"] = self._error(error)
            fields["traceback"] = "".join(traceback.format_tb(error.__traceback__)).rstrip()
        if self.as_json:
            return json.dumps(fields, ensure_ascii=False)
        heading = "{time} {level} {logger}: {message}".format_map(fields)
        return "\n".join([heading, *(str(fields[name]) for name in ("traceback", "error") if name in fields)])

    def _message(self, record: logging.LogRecord) -> str:
        if not self.discreet:
            return record.getMessage()
        if record.name == "celery.app.trace" and record.exc_info:  # its own message repeats the exception's
            return f"The job {getattr(record, 'data', {}).get('name')} failed."
        message = record.getMessage()
        if record.name.startswith("celery."):  # it goes on with its stack, or with a job's arguments
            message = message.partition("\n")[0]
        return _ADDRESS.sub("[address]", _QUERY_STRING.sub("?[query]", message))

    def _error(self, error: BaseException) -> str:
        if not self.discreet:
            return f"{type(error).__name__}: {error}"
        if _OF_THE_MACHINE & {kind.__name__ for kind in type(error).__mro__}:
            first_line = str(error).partition("\n")[0]  # PostgreSQL quotes the row in the lines after it
            return f"{type(error).__name__}: {_QUERY_STRING.sub('?[query]', first_line)}"
        return f"{type(error).__name__} (GROUNDSWELL_LOG_LEVEL=debug shows its message)"
