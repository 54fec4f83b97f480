"""Make the weights of the estimate in `icm_core/equity/earned`. docs/play.md has the method."""
