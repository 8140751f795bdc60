"""The frozen values that a campaign is made of."""
