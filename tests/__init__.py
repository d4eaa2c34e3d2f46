import sys

# Where Python is told to write no bytecode, pytest would rewrite every test, and all of Hypothesis,
# in each worker of each run.
sys.dont_write_bytecode = False
