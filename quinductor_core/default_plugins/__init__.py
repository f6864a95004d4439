"""What core registers through its own hooks, as any plugin would."""
