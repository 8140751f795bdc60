"""The strip that leads a newcomer: a checklist in a new campaign, and a first fight in the sample."""
