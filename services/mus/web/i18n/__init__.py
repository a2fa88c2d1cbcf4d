"""The pages' languages, and their catalogues."""
