"""The teachers' page and the JSON API, which `quinductor serve` runs. It needs the extra `web`."""
