"""Topics for readers. They show headlines and editors' titles, and never what anyone typed."""
