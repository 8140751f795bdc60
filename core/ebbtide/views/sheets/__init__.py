"""What each printed page says, as blocks. Turning them into ink is the window's job."""
