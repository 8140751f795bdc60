"""What is shown of a campaign, as plain data."""
