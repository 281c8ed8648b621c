"""Sample histories, all typed or simulated, with invented names."""
