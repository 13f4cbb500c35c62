from portal.activity.models.keys import Secret, Tombstone
from portal.activity.models.log import Channel, Click, Search

__all__ = ["Channel", "Click", "Search", "Secret", "Tombstone"]
