"""One small writer for each output, the character grid that they share, and the table of outputs."""
