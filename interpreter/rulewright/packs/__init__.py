"""Files to sources: folders and zips, encodings, YAML, manifests, and finding a pack's bases."""
