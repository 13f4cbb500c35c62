from portal.base.models.site import Singleton, Site
from portal.base.models.tokens import Scope, Token

__all__ = ["Scope", "Singleton", "Site", "Token"]
