from portal.mining.admin import events, records, tuning

__all__ = ["events", "records", "tuning"]
