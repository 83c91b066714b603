"""Tables: checking them, reading them from files, and serving them to a Trainer."""
