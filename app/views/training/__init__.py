"""The Train page: a training step by step, and what becomes of it."""
