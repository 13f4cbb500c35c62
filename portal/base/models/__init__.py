from portal.base.models.site import Singleton, Site

__all__ = ["Singleton", "Site"]
