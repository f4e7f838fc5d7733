"""Rendering that several pages share."""
