"""All that is the same in every play of a fight, worked out once from the campaign."""
