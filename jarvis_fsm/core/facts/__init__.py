"""What Jarvis was told to remember. Facts outlast retention, and go with the requests that they bear on."""
