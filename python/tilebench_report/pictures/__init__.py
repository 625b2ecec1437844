"""Each instance's board with a witness, from the result folder or found anew by the program."""
