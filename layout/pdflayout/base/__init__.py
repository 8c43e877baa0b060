"""What every stage shares: the decoded page's type, array idioms, a cache, and the limits on a file."""
