"""Line mode: the whole game as appended sentences and typed words, with no escape codes."""
