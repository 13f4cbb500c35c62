"""Every command and page on PostgreSQL, with a tenth of the data and with all of it."""

from functools import partial

from benchmarks.speed._survey import compare

measure = partial(compare, embedded=False)
