"""The daemon's inputs: each turns one kind of source into `Heard` events."""
