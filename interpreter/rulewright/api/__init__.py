"""Loading packs and playing them. The package's top level exports what is public here."""
