"""What runs in worker processes, and how they are made."""
