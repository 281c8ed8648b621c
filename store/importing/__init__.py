"""The pipeline from files to rulings, and from rulings to the store."""
