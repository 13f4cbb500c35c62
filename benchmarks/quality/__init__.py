"""How well topics and stories are found, on the labelled data beside the checkout. See docs/quality.md."""
