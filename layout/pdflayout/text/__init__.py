"""What is known of strings, each idea once. Nothing here knows where on a page a string stands."""
