"""The tournament as JSON. `mus.tournament.view` gathers these."""
