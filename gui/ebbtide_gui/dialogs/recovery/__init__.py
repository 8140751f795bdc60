"""What keeps a campaign safe in the window: backups, checks, copies, and calm words when something goes wrong."""
