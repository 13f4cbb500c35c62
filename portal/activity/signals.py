"""How packages that keep results of their own hear that the log has changed under them."""

from django.dispatch import Signal

# Sent inside the erasing transaction, once the rows are gone, with `reader` (their key), `queries` (a set, as typed),
# `articles` (a set of ids), and `first` and `last` (the times of their oldest and newest rows).
reader_erased = Signal()
