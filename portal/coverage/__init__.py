"""Stories and themes: what the press and the public are writing about."""
