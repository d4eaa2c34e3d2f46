"""Pure drawing: values go in, and cells come out on a frame."""
