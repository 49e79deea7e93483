"""What every adapter needs from the operating system: the home folder and safe file access."""
