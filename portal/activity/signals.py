"""How packages that keep results of their own hear that the log has changed under them."""

from django.dispatch import Signal

# Sent inside the erasing transaction, once the rows are gone, with `reader` (their key), `queries` (a set, as typed),
# `articles` (a set of ids), and `first` and `last` (the times of their oldest and newest rows).
reader_erased = Signal()

# Sent after old rows got new reader keys, with `first` and `last`. Copies of the old keys must go.
identities_removed = Signal()
