"""Running jobs in processes of their own."""
