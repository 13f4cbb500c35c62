from portal.mining.detecting import mine_topics
from portal.mining.runs import TOPICS, Analysis, register
from portal.mining.storing import store_topics

# The window moves even when no row arrives, so topics have no fingerprint and always run.
register(Analysis(TOPICS, lambda run: "", mine_topics, store_topics))
