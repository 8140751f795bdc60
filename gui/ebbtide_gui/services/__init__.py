"""What every part of the window relies on."""
