"""Reading paths and the site's sections."""
