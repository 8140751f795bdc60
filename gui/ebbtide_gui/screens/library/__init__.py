"""The Library: the powers and conditions of the campaign."""
