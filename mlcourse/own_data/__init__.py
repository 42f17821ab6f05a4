"""From a learner's file to a comparison of models: `tables.read_table`, then `comparison.compare`."""
