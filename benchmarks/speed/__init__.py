"""Speed beside a baseline. Each module here has `measure(bench: Bench) -> Iterator[Row]`.

A module runs in a process of its own, with Django set up on `bench.site`: a migrated, empty site on PostgreSQL and
Redis. A module whose name starts with an underscore is a helper, and is not run.
"""
