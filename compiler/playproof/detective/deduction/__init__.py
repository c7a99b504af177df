"""Facts about a crime, and what follows from them. Only `worlds` needs the SAT solver."""
