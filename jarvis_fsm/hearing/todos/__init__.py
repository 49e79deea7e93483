"""Reading the tasks in minutes, in whatever layout an agent has written them."""
