"""The pdflayout command: arguments, files, messages and exit codes."""
