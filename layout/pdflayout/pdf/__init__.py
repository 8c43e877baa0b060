"""The file: syntax, cross-references, objects, filters, encryption, recovery and the page tree."""
