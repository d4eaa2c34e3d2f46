"""What a release offered, held against every later version."""
