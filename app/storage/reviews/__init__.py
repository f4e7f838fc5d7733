"""Queries for reviews and accuracies."""
