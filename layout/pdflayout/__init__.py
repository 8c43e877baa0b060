"""Turn a PDF into text and keep its layout."""
