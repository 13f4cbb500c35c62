"""What every other package stands on: site settings, roles, locks, jobs and columnar reads."""
