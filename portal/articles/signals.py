from django.dispatch import Signal

# Sent inside the transaction that makes several articles one, with `kept` (an id) and `gone` (a list of ids).
articles_merged = Signal()
