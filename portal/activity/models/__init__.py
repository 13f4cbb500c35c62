from portal.activity.models.drops import Drop, Reason
from portal.activity.models.keys import Secret, Tombstone
from portal.activity.models.log import Channel, Click, Search
from portal.activity.models.rollups import Rollup, log_rewritten

__all__ = ["Channel", "Click", "Drop", "Reason", "Rollup", "Search", "Secret", "Tombstone", "log_rewritten"]
