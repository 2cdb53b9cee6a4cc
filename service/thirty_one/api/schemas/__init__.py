"""The contract. Request schemas read input. Answer schemas only describe: msgspec writes the answers."""
