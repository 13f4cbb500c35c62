from portal.mining.models.curation import Curation, Mark
from portal.mining.models.embeddings import Embedding
from portal.mining.models.publishing import Publishing
from portal.mining.models.runs import Run
from portal.mining.models.topics import Finding, Topic
from portal.mining.models.tuning import Adjustment, Tuning

__all__ = ["Adjustment", "Curation", "Embedding", "Finding", "Mark", "Publishing", "Run", "Topic", "Tuning"]
