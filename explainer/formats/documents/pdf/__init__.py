"""PDF files, which hold only letters and lines at places: the structure is inferred."""
