"""The shape of a corpus without a model of it: trees, maps, networks and contrasts."""
