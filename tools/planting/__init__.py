"""The parts of plant_mistakes.py: making mistakes, trying them, and reporting on them."""
