"""What programs call: Document, Page and extract_text, and the checking of their options."""
