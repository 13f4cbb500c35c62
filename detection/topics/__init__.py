"""Topics from searches and clicks."""
