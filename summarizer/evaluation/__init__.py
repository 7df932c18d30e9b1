"""How far to trust a result: against labels, against references, and without either."""
