"""A site's hierarchy from its links (Liu and Yang, 2007): classify every link, then keep the best tree."""
