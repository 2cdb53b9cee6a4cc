"""Reports: what players tell the operator about each other, with the evidence as it then was."""
