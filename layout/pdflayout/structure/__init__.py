"""From regions to running text: paragraphs, their order, and the hyphens between their lines."""
