"""Probabilistic latent semantic analysis: seeding, EM, the number of topics, fold-in."""
