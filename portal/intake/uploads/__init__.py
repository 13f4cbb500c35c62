"""Files that an admin uploads, previews and imports."""
