"""The campaign file. Nothing else touches the database, and only frozen values leave here."""
