"""Many documents: on workers or a cluster, and into a folder that a stopped run goes on with."""
