"""The class's server: Voilà, with warm kernels and a door that only the teacher can open."""
