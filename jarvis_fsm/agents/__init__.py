"""The programs that write answers: `claude`, any other command, or none at all in a dry run."""
