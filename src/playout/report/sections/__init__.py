"""What the page says, a file for each part. The templates only lay it out."""
