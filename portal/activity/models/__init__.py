from portal.activity.models.drops import Drop, Reason
from portal.activity.models.keys import Secret, Tombstone
from portal.activity.models.log import Channel, Click, Search

__all__ = ["Channel", "Click", "Drop", "Reason", "Search", "Secret", "Tombstone"]
