"""Speed, bytes and memory, each beside its target. Linux only, since it reads /proc."""
