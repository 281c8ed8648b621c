"""The open standards PHH and Open Hand History."""
