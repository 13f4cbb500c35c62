"""The Paths and Sections pages."""
