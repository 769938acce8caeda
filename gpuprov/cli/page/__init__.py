"""A fleet as one page of HTML, which needs no network."""
