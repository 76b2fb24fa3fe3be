"""Documents in, passages out: read, split, embed, index, retrieve."""
