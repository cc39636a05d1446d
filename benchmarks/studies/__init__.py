"""Small seeded studies with known answers, drawn from the real corpora."""
