"""Several ranks as one job: their digests, matched collectives and slow ranks."""
