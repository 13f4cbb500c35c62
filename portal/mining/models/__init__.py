from portal.mining.models.runs import Run
from portal.mining.models.topics import Finding, Topic
from portal.mining.models.tuning import Tuning

__all__ = ["Finding", "Run", "Topic", "Tuning"]
