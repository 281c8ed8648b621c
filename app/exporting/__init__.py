"""Refereed hands, written out for other programs."""
