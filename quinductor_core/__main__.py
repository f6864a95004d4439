"""Lets `python -m quinductor_core` stand for `quinductor`."""

from quinductor_core.cli.app import main

main()
